package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.DiffCommand;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/**
 * Prints the plan between two versions of the files, with no connection and no secret. It leaves
 * diff.json, diff.md and diff.sarif in target/catalog.
 */
@Mojo(name = "diff", aggregator = true, requiresProject = false, threadSafe = true)
public final class DiffMojo extends ReportingMojo {
  /**
   * The earlier version: a Git revision, such as origin/main, or the folder of its catalog.yaml.
   */
  @Parameter(property = "catalog.base")
  private String base = "";

  @Override
  Command command() {
    return new DiffCommand(base);
  }
}
