package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.TagsCommand;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Prints an object's applied tags, policies, owner and grants, or the objects that carry a tag. */
@Mojo(name = "tags", aggregator = true, requiresProject = false, threadSafe = true)
public final class TagsMojo extends ReadingMojo {
  /** A full name, or its last parts, such as orders.email. */
  @Parameter(property = "catalog.name")
  private String name = "";

  /** A tag, perhaps with =VALUE, instead of a name. */
  @Parameter(property = "catalog.tag")
  private String tag = "";

  @Override
  Command command() {
    return new TagsCommand(name, tag);
  }
}
