package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.saved.PlanFile;
import dev.catalogascode.planner.saved.SavedPlan;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Prints what apply would do, and saves it if asked. It changes no catalog. */
public final class PlanCommand implements Command {
  private final @Nullable Path out;

  /** Creates the command that only prints. */
  public PlanCommand() {
    this.out = null;
  }

  /** Creates the command that also saves the plan, unless it is blocked. */
  public PlanCommand(Path out) {
    this.out = out;
  }

  @Override
  public ExitCode run(Options options, Connectors connectors, Terminal terminal) {
    return Run.of(
        "plan",
        options,
        connectors,
        terminal,
        run -> {
          Planning planning = new Planning(run, options);
          return planning
              .readWhileConnecting()
              .flatMap(
                  project ->
                      planning.planOnly(project).map(plan -> end(run, options, project, plan)))
              .orElse(ExitCode.ERROR);
        });
  }

  private ExitCode end(Run run, Options options, Project project, Plan plan) {
    if (plan.isBlocked()) {
      return ExitCode.BLOCKED;
    }
    if (out != null) {
      refuseReportFile(out, options);
      PlanFile.checkTarget(out, project.sources());
      PlanFile.write(
          SavedPlan.of(plan, run.origin(project), options.selection(), options.allowed()), out);
      run.output().say("Saved to " + out + ".\n");
    }
    return ExitCode.OK;
  }

  private static void refuseReportFile(Path out, Options options) {
    Path file = out.toAbsolutePath().normalize();
    if (options
            .reports()
            .filter(folder -> folder.toAbsolutePath().normalize().equals(file.getParent()))
            .isPresent()
        && String.valueOf(file.getFileName()).matches("plan[.](json|md|sarif)")) {
      throw new CatalogException(
          "bad-option",
          "the saved plan would be overwritten by the report " + file,
          "Save it under another name, such as saved.plan.");
    }
  }
}
