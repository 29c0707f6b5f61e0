package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.core.store.Store;
import dev.catalogascode.planner.Planner;
import dev.catalogascode.planner.apply.Applier;
import dev.catalogascode.planner.plan.Plan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Takes the lock, plans, and carries the plan out. */
public final class ApplyCommand implements Command {
  private static final Duration LOCK_WAIT = Duration.ofSeconds(2);

  private final boolean confirmed;

  /**
   * Creates the command.
   *
   * @param confirmed false to ask on the terminal before any step runs
   */
  public ApplyCommand(boolean confirmed) {
    this.confirmed = confirmed;
  }

  @Override
  public ExitCode run(Options options, Connectors connectors, Terminal terminal) {
    return Run.of(
        "apply",
        options,
        connectors,
        terminal,
        run ->
            run.read()
                .flatMap(
                    project ->
                        run.store(project).map(store -> apply(run, project, store, terminal)))
                .orElse(ExitCode.ERROR));
  }

  private ExitCode apply(Run run, Project project, Store store, Terminal terminal) {
    if (project.environment().isProtected()) {
      throw new CatalogException(
          "protected",
          "the environment "
              + project.environment().name()
              + " is protected, so apply needs a saved plan and a shared store",
          "This version has neither. Use plan and check here, or remove \"protected\".");
    }
    hideFromGit(project.stateDirectory().resolveSibling(".gitignore"));
    store.lock(LOCK_WAIT);
    Planner planner = run.connect(project);
    Plan plan = run.plan(project, planner, store.applied()).orElse(null);
    if (plan == null || plan.isBlocked()) {
      return plan == null ? ExitCode.ERROR : ExitCode.BLOCKED;
    }
    if (!confirmed && !plan.steps().isEmpty()) {
      confirm(terminal.ask(run.output().question(plan, "Apply this plan? [y/N] ")));
    }
    List<Outcome> outcomes =
        new Applier(planner, run.sessions(), store, terminal::progress)
            .apply(plan, run.diagnostics());
    run.output().applied(plan, outcomes);
    return run.diagnostics().hasErrors() ? ExitCode.ERROR : ExitCode.OK;
  }

  private static void confirm(Optional<String> answer) {
    if (answer.isEmpty()) {
      throw new CatalogException(
          "not-confirmed", "there is no terminal to ask on, so nothing was applied", "Add --yes.");
    }
    if (!answer.get().strip().matches("(?i)y|yes")) {
      throw new CatalogException(
          "not-confirmed", "nothing was applied", "Answer y to apply the plan.");
    }
  }

  private static void hideFromGit(Path ignoreFile) {
    try {
      if (Files.notExists(ignoreFile)) {
        Files.createDirectories(ignoreFile.getParent());
        Files.writeString(ignoreFile, "*\n");
      }
    } catch (IOException e) {
      throw new CatalogException(
          "store-failed",
          "cannot write " + ignoreFile + ": " + e,
          "Check the folder's permissions.",
          e);
    }
  }
}
