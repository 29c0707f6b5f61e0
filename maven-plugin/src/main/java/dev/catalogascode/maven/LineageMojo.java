package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.LineageCommand;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Prints where a table, a view or a column comes from, and what reads it. */
@Mojo(name = "lineage", aggregator = true, requiresProject = false, threadSafe = true)
public final class LineageMojo extends ReadingMojo {
  /** A full name, or its last parts, such as orders.amount. */
  @Parameter(property = "catalog.name", required = true)
  private String name = "";

  @Override
  Command command() {
    return new LineageCommand(name);
  }
}
