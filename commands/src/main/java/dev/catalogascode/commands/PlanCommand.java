package dev.catalogascode.commands;

/** Prints what apply would do. It only reads. */
public final class PlanCommand implements Command {
  @Override
  public ExitCode run(Options options, Connectors connectors, Terminal terminal) {
    return Run.of(
        "plan",
        options,
        connectors,
        terminal,
        run ->
            run.planOnly()
                .map(plan -> plan.isBlocked() ? ExitCode.BLOCKED : ExitCode.OK)
                .orElse(ExitCode.ERROR));
  }
}
