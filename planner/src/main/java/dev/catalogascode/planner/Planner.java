package dev.catalogascode.planner;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.View;
import dev.catalogascode.core.project.CatalogConfig;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.core.store.StateUpdate;
import dev.catalogascode.planner.declared.DeclaredCatalog;
import dev.catalogascode.planner.plan.Allowance;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.plan.StepOrder;
import dev.catalogascode.planner.view.Impact;
import dev.catalogascode.planner.view.ViewAnalyzer;
import dev.catalogascode.planner.view.ViewGraph;
import dev.catalogascode.planner.view.ViewRevision;
import dev.catalogascode.planner.view.World;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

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
    List<CatalogPlanning> catalogs = new ArrayList<>();
    for (CatalogConfig config : project.catalogs()) {
      CatalogSession session = sessions.get(config.name());
      if (session != null) {
        progress.working("Reading " + config.name());
        guarded(
            config,
            diagnostics,
            () -> {
              DeclaredCatalog declared =
                  new DeclaredCatalog(project, config, session.rules(), diagnostics);
              CatalogPlanning catalog =
                  new CatalogPlanning(declared, session, applied, views.undeclaredNames());
              catalog.compare(diagnostics);
              catalogs.add(catalog);
            });
      }
    }
    if (!diagnostics.hasErrors() && !views.isEmpty()) {
      reviseViews(catalogs, diagnostics);
    }
    if (diagnostics.hasErrors()) {
      return Optional.empty();
    }
    Optional<Impact> impact = impact(catalogs);
    List<Plan> parts = new ArrayList<>();
    catalogs.forEach(
        catalog ->
            guarded(
                catalog.config(),
                diagnostics,
                () -> parts.add(catalog.plan(allowances, impact, progress, diagnostics))));
    return diagnostics.hasErrors() ? Optional.empty() : Optional.of(joined(parts, views));
  }

  private void reviseViews(List<CatalogPlanning> catalogs, Diagnostics diagnostics) {
    progress.working("Verifying views");
    World world = World.empty();
    catalogs.forEach(catalog -> catalog.addFuture(world));
    ViewAnalyzer future = new ViewAnalyzer(world, true);
    ViewRevision revision = new ViewRevision(future, joined(catalogs, CatalogPlanning::changes));
    catalogs.forEach(catalog -> catalog.reviseViews(future, revision, diagnostics));
  }

  private static Optional<Impact> impact(List<CatalogPlanning> catalogs) {
    if (joined(catalogs, CatalogPlanning::changes).stream().noneMatch(Impact::mayBreakViews)) {
      return Optional.empty();
    }
    World world = World.empty();
    catalogs.forEach(catalog -> catalog.addPresent(world));
    return world.objects().values().stream().noneMatch(View.class::isInstance)
        ? Optional.empty()
        : Optional.of(
            new Impact(
                new ViewAnalyzer(world, false),
                id -> catalogs.stream().anyMatch(catalog -> catalog.declares(id))));
  }

  private static void guarded(CatalogConfig config, Diagnostics diagnostics, Runnable work) {
    try {
      work.run();
    } catch (CatalogException e) {
      diagnostics.add(e.diagnostic(config.position()));
    }
  }

  private static Plan joined(List<Plan> parts, ViewGraph views) {
    return new Plan(
        StepOrder.of(joined(parts, Plan::steps), views),
        joined(parts, Plan::blockers),
        joined(parts, Plan::leftAlone),
        joined(parts, Plan::prelude),
        () -> {
          List<StateUpdate> updates = parts.stream().map(part -> part.adoption().get()).toList();
          return new StateUpdate(
              joined(updates, StateUpdate::forget), joined(updates, StateUpdate::remember));
        });
  }

  private static <P, T> List<T> joined(List<P> parts, Function<P, List<T>> items) {
    return parts.stream().flatMap(part -> items.apply(part).stream()).toList();
  }
}
