package dev.catalogascode.maven;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.Command;
import org.apache.maven.plugins.annotations.Mojo;

/** Plans and makes the changes, without asking. */
@Mojo(name = "apply", aggregator = true, requiresProject = false, threadSafe = true)
public final class ApplyMojo extends PlanningMojo {
  @Override
  Command command() {
    return new ApplyCommand(true);
  }
}
