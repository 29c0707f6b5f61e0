package dev.catalogascode.commands;

import dev.catalogascode.planner.plan.Plan;

/** Plans, and fails when there is any step: the drift alarm. */
public final class CheckCommand implements Command {
  @Override
  public ExitCode run(Options options, Connectors connectors, Terminal terminal) {
    return Run.of(
        "check",
        options,
        connectors,
        terminal,
        run -> {
          Planning planning = new Planning(run, options);
          return planning
              .readWhileConnecting()
              .flatMap(planning::planOnly)
              .map(CheckCommand::verdict)
              .orElse(ExitCode.ERROR);
        });
  }

  private static ExitCode verdict(Plan plan) {
    if (plan.isBlocked()) {
      return ExitCode.BLOCKED;
    }
    return plan.steps().isEmpty() ? ExitCode.OK : ExitCode.DIFFERENT;
  }
}
