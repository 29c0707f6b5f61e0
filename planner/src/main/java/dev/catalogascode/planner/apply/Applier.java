package dev.catalogascode.planner.apply;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.UnknownOutcomeException;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.Severity;
import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.core.store.StateUpdate;
import dev.catalogascode.core.store.StepRecord;
import dev.catalogascode.core.store.Store;
import dev.catalogascode.planner.Planner;
import dev.catalogascode.planner.Progress;
import dev.catalogascode.planner.plan.Action;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.plan.PlannedStep;
import dev.catalogascode.planner.report.ChangeLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;

/** Runs a plan's steps. The store must have been locked since before the plan was made. */
public final class Applier {
  private final Planner planner;
  private final Map<String, CatalogSession> sessions;
  private final Store store;
  private final Progress progress;

  public Applier(
      Planner planner, Map<String, CatalogSession> sessions, Store store, Progress progress) {
    this.planner = planner;
    this.sessions = sessions;
    this.store = store;
    this.progress = progress;
  }

  /** Returns the outcomes of the steps that were started. Failures go to the diagnostics. */
  public List<Outcome> apply(Plan plan, Diagnostics diagnostics) {
    if (plan.isBlocked()) {
      throw new IllegalArgumentException("A blocked plan applies nothing");
    }
    settleUnknownSteps(plan);
    store.update(plan.adoption().get());
    List<Outcome> outcomes = new ArrayList<>();
    if (plan.steps().isEmpty()) {
      return outcomes;
    }
    long run = store.startRun();
    Outcome outcome = Outcome.DONE;
    while (outcome == Outcome.DONE && outcomes.size() < plan.steps().size()) {
      PlannedStep step = plan.steps().get(outcomes.size());
      int number = outcomes.size() + 1;
      progress.working(
          "Applying " + number + " of " + plan.steps().size() + ": " + step.change().id());
      outcome =
          execute(
              step, new StepRecord(run, number, step.change().id(), summary(step)), diagnostics);
      outcomes.add(outcome);
    }
    // Looking again also records what the engines made of the steps that ran before a failure.
    boolean converged = converged(outcome == Outcome.DONE ? diagnostics : new Diagnostics());
    if (outcome == Outcome.DONE && !converged) {
      outcome = Outcome.FAILED;
    }
    store.endRun(run, outcome);
    return outcomes;
  }

  /** A step that a crash left unknown took effect unless the new plan still has it. */
  private void settleUnknownSteps(Plan plan) {
    for (StepRecord step : store.unknownSteps()) {
      boolean pending =
          plan.steps().stream().anyMatch(planned -> summary(planned).equals(step.summary()));
      store.endStep(step, pending ? Outcome.FAILED : Outcome.DONE, StateUpdate.NONE);
    }
  }

  private Outcome execute(PlannedStep step, StepRecord entry, Diagnostics diagnostics) {
    store.startStep(entry);
    try {
      if (step.step().label().equals(PlannedStep.IN_HOST)) {
        planner.host().orElseThrow().execute(step.change());
      } else if (!step.step().label().equals(PlannedStep.IN_STORE)) {
        requireNonNull(sessions.get(entry.object().name().catalog())).execute(step.step());
      }
    } catch (CatalogException e) {
      Diagnostic cause = e.diagnostic(step.position());
      diagnostics.error(
          cause.code(), cause.position(), entry.object() + ": " + cause.message(), cause.fix());
      Outcome outcome = e instanceof UnknownOutcomeException ? Outcome.UNKNOWN : Outcome.FAILED;
      store.endStep(entry, outcome, StateUpdate.NONE);
      return outcome;
    }
    store.endStep(entry, Outcome.DONE, step.whenDone());
    return Outcome.DONE;
  }

  private boolean converged(Diagnostics diagnostics) {
    Diagnostics again = new Diagnostics();
    Optional<Plan> second = planner.plan(store.applied(), again);
    again.sorted().stream()
        .filter(found -> found.severity() == Severity.ERROR)
        .forEach(diagnostics::add);
    if (second.isEmpty()) {
      return false;
    }
    store.update(second.get().adoption().get());
    for (PlannedStep step : second.get().steps()) {
      diagnostics.error(
          "not-converged",
          step.position(),
          "every step ran, but a new plan still has: " + summary(step),
          "Something else changed it meanwhile, or the engine stores it in another form. Run"
              + " plan.");
    }
    return second.get().steps().isEmpty();
  }

  private static String summary(PlannedStep step) {
    ObjectChange change = step.change();
    StringJoiner summary = new StringJoiner("; ");
    summary.add(Action.of(change).symbol() + " " + change.id());
    change.changes().forEach(each -> summary.add(ChangeLine.of(each).toString()));
    return summary.toString();
  }
}
