package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.PlanCommand;
import org.apache.maven.plugins.annotations.Mojo;

/** Prints what apply would do. It only reads. */
@Mojo(name = "plan", aggregator = true, requiresProject = false, threadSafe = true)
public final class PlanMojo extends PlanningMojo {
  @Override
  Command command() {
    return new PlanCommand();
  }
}
