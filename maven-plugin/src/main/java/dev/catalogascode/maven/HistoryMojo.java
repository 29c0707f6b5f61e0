package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.HistoryCommand;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Prints who applied what, when and from which commit. */
@Mojo(name = "history", aggregator = true, requiresProject = false, threadSafe = true)
public final class HistoryMojo extends ReadingMojo {
  /** How many of the newest applies to show. */
  @Parameter(property = "catalog.limit")
  private int limit = HistoryCommand.DEFAULT_LIMIT;

  @Override
  Command command() {
    return new HistoryCommand(limit);
  }
}
