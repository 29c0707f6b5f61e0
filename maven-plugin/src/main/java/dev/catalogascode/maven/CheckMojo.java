package dev.catalogascode.maven;

import dev.catalogascode.commands.CheckCommand;
import dev.catalogascode.commands.Command;
import org.apache.maven.plugins.annotations.Mojo;

/** Plans, and fails the build when there is any step: the drift alarm. */
@Mojo(name = "check", aggregator = true, requiresProject = false, threadSafe = true)
public final class CheckMojo extends ReportingMojo {
  @Override
  Command command() {
    return new CheckCommand();
  }
}
