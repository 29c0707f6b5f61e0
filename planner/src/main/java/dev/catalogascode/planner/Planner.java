package dev.catalogascode.planner;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.Severity;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.project.CatalogConfig;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.core.store.StateUpdate;
import dev.catalogascode.planner.declared.DeclaredCatalog;
import dev.catalogascode.planner.diff.CatalogDiff;
import dev.catalogascode.planner.diff.LeftAlone;
import dev.catalogascode.planner.diff.Records;
import dev.catalogascode.planner.plan.Allowance;
import dev.catalogascode.planner.plan.HazardReview;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.plan.PlannedStep;
import dev.catalogascode.planner.plan.StepOrder;
import dev.catalogascode.planner.view.ViewGraph;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Makes plans for one project. It only reads. */
public final class Planner {
  private final Project project;
  private final Map<String, CatalogSession> sessions;
  private final List<Allowance> allowances;
  private final Progress progress;

  /**
   * Creates a planner.
   *
   * @param sessions by catalog; a catalog with none has nothing to plan
   */
  public Planner(
      Project project,
      Map<String, CatalogSession> sessions,
      List<Allowance> allowances,
      Progress progress) {
    this.project = project;
    this.sessions = sessions;
    this.allowances = allowances;
    this.progress = progress;
  }

  /** Inspects every catalog afresh, and returns the plan unless that gave errors. */
  public Optional<Plan> plan(Map<ObjectId, AppliedObject> applied, Diagnostics diagnostics) {
    ViewGraph views = new ViewGraph(project);
    views.checkCycles(diagnostics);
    List<Plan> parts = new ArrayList<>();
    for (CatalogConfig config : project.catalogs()) {
      CatalogSession session = sessions.get(config.name());
      if (session == null) {
        continue;
      }
      Map<ObjectId, AppliedObject> own = new HashMap<>(applied);
      own.keySet().removeIf(id -> !id.name().catalog().equals(config.name()));
      try {
        plan(config, session, own, diagnostics).ifPresent(parts::add);
      } catch (CatalogException e) {
        diagnostics.add(e.diagnostic(config.position()));
      }
    }
    if (diagnostics.hasErrors()) {
      return Optional.empty();
    }
    return Optional.of(
        new Plan(
            StepOrder.of(joined(parts, Plan::steps), views),
            joined(parts, Plan::blockers),
            joined(parts, Plan::leftAlone),
            joined(parts, Plan::prelude),
            () -> {
              List<StateUpdate> updates =
                  parts.stream().map(part -> part.adoption().get()).toList();
              return new StateUpdate(
                  joined(updates, StateUpdate::forget), joined(updates, StateUpdate::remember));
            }));
  }

  private Optional<Plan> plan(
      CatalogConfig config,
      CatalogSession session,
      Map<ObjectId, AppliedObject> applied,
      Diagnostics diagnostics) {
    DeclaredCatalog catalog = new DeclaredCatalog(project, config, session.rules(), diagnostics);
    progress.working("Reading " + config.name());
    LiveCatalog live = session.inspect(catalog.scope(applied.values()));
    live.unreadable()
        .forEach(
            (id, reason) ->
                diagnostics.add(
                    catalog.locate(
                        Problem.error(
                            "unreadable-object",
                            id,
                            Member.SELF,
                            "cannot read " + id + ": " + reason,
                            "Repair it in its engine, or declare it with \"released: true\"."))));
    if (diagnostics.hasErrors()) {
      return Optional.empty();
    }
    CatalogDiff diff = new CatalogDiff(catalog, live, applied);
    Translation translation = session.rules().translate(diff.changes(), live, diff.surroundings());
    List<Problem> problems = new ArrayList<>(diff.findings().problems());
    problems.addAll(translation.problems());
    List<PlannedStep> steps = review(catalog, diff, session, translation.steps(), problems);
    for (Step step : translation.steps()) {
      progress.working("Checking " + step.change().id());
      problems.addAll(session.check(step, translation.steps()));
    }
    Diagnostics blockers = new Diagnostics();
    for (Problem problem : problems) {
      (problem.severity() == Severity.ERROR ? blockers : diagnostics).add(catalog.locate(problem));
    }
    List<LeftAlone> leftAlone = new ArrayList<>(diff.findings().leftAlone());
    leftAlone.sort(Comparator.comparing(LeftAlone::object));
    return Optional.of(
        new Plan(steps, blockers.sorted(), leftAlone, translation.prelude(), diff::adoption));
  }

  private List<PlannedStep> review(
      DeclaredCatalog catalog,
      CatalogDiff diff,
      CatalogSession session,
      List<Step> steps,
      List<Problem> problems) {
    Map<ObjectId, Step.Id> lastSteps = new HashMap<>();
    steps.forEach(step -> lastSteps.put(step.change().id(), step.id()));
    List<PlannedStep> planned = new ArrayList<>();
    for (Step step : steps) {
      ObjectId id = step.change().id();
      HazardReview review = new HazardReview(diff, step, allowances);
      problems.addAll(review.blockers());
      planned.add(
          new PlannedStep(
              step,
              catalog.find(id).map(declaration -> declaration.position(Member.SELF)).orElse(null),
              review.hazards(),
              Stream.concat(step.notes().stream(), session.measure(step, steps).stream()).toList(),
              Records.drifted(diff.subject(id), step.change()),
              Records.afterStep(
                  diff.subject(id), step.change(), step.id().equals(lastSteps.get(id)))));
    }
    return planned;
  }

  private static <P, T> List<T> joined(List<P> parts, Function<P, List<T>> items) {
    return parts.stream().flatMap(part -> items.apply(part).stream()).toList();
  }
}
