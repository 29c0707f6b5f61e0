package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.PlanCommand;
import java.io.File;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/**
 * Prints what apply would do. It only reads, and leaves plan.json, plan.md and plan.sarif in
 * target/catalog.
 */
@Mojo(name = "plan", aggregator = true, requiresProject = false, threadSafe = true)
public final class PlanMojo extends ReportingMojo {
  /** Where to save the plan for apply, relative to the pom. */
  @Parameter(property = "catalog.out")
  private @Nullable File out;

  @Override
  Command command() {
    return out == null ? new PlanCommand() : new PlanCommand(out.toPath());
  }
}
