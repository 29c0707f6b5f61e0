package dev.catalogascode.maven;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.DocsCommand;
import java.io.File;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Writes a static site of the declared catalogs, with no connection and no secret. */
@Mojo(name = "docs", aggregator = true, requiresProject = false, threadSafe = true)
public final class DocsMojo extends ReadingMojo {
  /** The site's folder, relative to the pom. */
  @Parameter(property = "catalog.out", defaultValue = "target/catalog/site")
  private @Nullable File out;

  @Override
  Command command() {
    return new DocsCommand(requireNonNull(out).toPath());
  }
}
