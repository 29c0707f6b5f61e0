package dev.catalogascode.commands;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.core.project.CatalogConfig;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.core.store.LockHeldException;
import dev.catalogascode.core.store.Shelf;
import dev.catalogascode.core.store.Store;
import dev.catalogascode.dsl.ProjectReader;
import dev.catalogascode.planner.Planner;
import dev.catalogascode.planner.Selection;
import dev.catalogascode.planner.Validator;
import dev.catalogascode.planner.apply.Claims;
import dev.catalogascode.planner.offline.Baseline;
import dev.catalogascode.planner.plan.Allowance;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.saved.Origin;
import dev.catalogascode.planner.saved.SavedPlan;
import dev.catalogascode.planner.view.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/** One run of a command: its project, its open catalogs and what it has found. */
final class Run {
  private final Options options;
  private final Connectors connectors;
  private final Terminal terminal;
  private final Diagnostics diagnostics = new Diagnostics();
  private final SecretResolver secrets;
  private final Output output;
  private final OpenCatalogs catalogs;
  private final List<String> allowed = new ArrayList<>();
  private List<String> selected;
  private Optional<Store> opened = Optional.empty();
  private Optional<HeadStart> headStart = Optional.empty();

  private Run(String command, Options options, Connectors connectors, Terminal terminal) {
    this.options = options;
    this.connectors = connectors;
    this.terminal = terminal;
    this.secrets = new SecretResolver(options);
    this.catalogs = new OpenCatalogs(connectors, secrets);
    this.selected = options.selection();
    this.allowed.addAll(options.allowed());
    this.output = new Output(command, options, terminal, diagnostics, secrets);
  }

  /** Runs a command's body. No failure leaves as an exception. */
  static ExitCode of(
      String command,
      Options options,
      Connectors connectors,
      Terminal terminal,
      Function<Run, ExitCode> body) {
    Run run = new Run(command, options, connectors, terminal);
    ExitCode code = ExitCode.ERROR;
    try {
      run.output.checkFormat();
      code = body.apply(run);
    } catch (CatalogException e) {
      run.diagnostics.add(e.diagnostic(null));
      code = e instanceof LockHeldException ? ExitCode.BUSY : ExitCode.ERROR;
    } catch (RuntimeException e) {
      run.diagnostics.error(
          "internal-error",
          null,
          e + " at " + Spelling.list(Arrays.stream(e.getStackTrace()).limit(3).toList()),
          "This is a fault in the tool. Please report it with this message.");
    }
    run.close();
    return run.output.finish(code);
  }

  Diagnostics diagnostics() {
    return diagnostics;
  }

  Output output() {
    return output;
  }

  Map<String, CatalogSession> sessions() {
    return catalogs.sessions();
  }

  Origin origin() {
    return new Origin(options.project(), catalogs.connections());
  }

  /** Plans as a saved plan was planned. */
  void follow(SavedPlan saved) {
    if (!saved.environment().equals(options.environment())) {
      throw new CatalogException(
          "bad-plan",
          "the plan was saved for the environment "
              + saved.environment()
              + ", not "
              + options.environment(),
          "Choose that one with --env, or save a plan for this one.");
    }
    if (!selected.isEmpty() && !selected.equals(saved.select())) {
      throw new CatalogException(
          "bad-plan",
          "the plan was saved with another --select",
          "Leave the option out: the plan knows its own.");
    }
    selected = saved.select();
    allowed.addAll(saved.allow());
  }

  private List<Allowance> allowances() {
    return allowed.stream().map(Allowance::parse).toList();
  }

  /** Reads the files. If they have errors, finds all others that need no connection too. */
  Optional<Project> read() {
    return read(outline -> {});
  }

  private Optional<Project> read(Consumer<Project> whenConfigured) {
    List<Allowance> allowances = allowances();
    Optional<Project> project =
        ProjectReader.read(
            options.project(),
            options.environment(),
            options.variables(),
            diagnostics,
            whenConfigured);
    if (!allowances.isEmpty()
        && project.filter(read -> read.environment().isProtected()).isPresent()) {
      diagnostics.error(
          "protected",
          null,
          "--allow is refused in the protected environment " + options.environment(),
          "Accept the hazard in the files, where a reviewer sees it.");
    }
    if (diagnostics.hasErrors()) {
      headStart.ifPresent(HeadStart::abandon);
      project.ifPresent(this::validate);
      secrets.exempt(diagnostics.sorted());
      return Optional.empty();
    }
    return project;
  }

  /**
   * Reads the files for {@link #planOnly}. What is selected, and so needs a connection, is known
   * only after them.
   */
  Optional<Project> readForPlan() {
    return selected.isEmpty() ? read(this::startEarly) : read();
  }

  private void startEarly(Project outline) {
    // The store's faults are reported in their turn, after those of the files.
    Diagnostics unheard = new Diagnostics();
    try {
      headStart = store(outline, unheard).map(store -> start(outline, store));
    } catch (CatalogException e) {
      headStart = Optional.empty();
    }
  }

  private HeadStart start(Project project, Store store) {
    return new HeadStart(store, found -> open(project, found));
  }

  /** Finds what the files alone show to be wrong. */
  void validate(Project project) {
    validate(project, diagnostics);
    Validator.validateGovernance(project, diagnostics);
  }

  private void validate(Project project, Diagnostics found) {
    eachCatalog(
        project,
        (config, connector) ->
            Validator.validate(project, config, connector.offlineRules(config.settings()), found));
  }

  /** Returns the tables and views as the files alone have them. */
  World declaredWorld(Project project) {
    Map<String, String> dialects = new HashMap<>();
    offlineRules(project).forEach((name, rules) -> dialects.put(name, rules.dialect()));
    return World.declared(project, dialects);
  }

  /** Returns each catalog's rules, for use with no connection. */
  Map<String, EngineRules> offlineRules(Project project) {
    Map<String, EngineRules> rules = new HashMap<>();
    eachCatalog(
        project,
        (config, connector) -> rules.put(config.name(), connector.offlineRules(config.settings())));
    return rules;
  }

  /** Opens the store, which does not create it. */
  Optional<Store> store(Project project) {
    return store(project, diagnostics);
  }

  private Optional<Store> store(Project project, Diagnostics found) {
    if (opened.isEmpty()) {
      opened =
          secrets
              .resolve(
                  project.environment().store(),
                  (connection, user, password) -> Map.of("user", user, "password", password),
                  found)
              .map(
                  connection ->
                      connectors
                          .store()
                          .open(
                              connection,
                              project.stateDirectory(),
                              project.name(),
                              project.environment().name()));
    }
    return opened;
  }

  Shelf shelf(Project project, Shelf.Kind kind) {
    return store(project)
        .orElseThrow(
            () ->
                new CatalogException(
                    "store-failed", "the store cannot be opened", "Mend the other errors first."))
        .shelf(kind);
  }

  /** Opens one catalog. */
  Optional<CatalogSession> connect(Project project, String catalog) {
    connect(project.withCatalogs(config -> config.name().equals(catalog)));
    return Optional.ofNullable(sessions().get(catalog));
  }

  /** Opens every catalog that is selected. */
  Planner connect(Project project) {
    Selection selection = new Selection(project, selected);
    announce(selection.narrowed());
    open(selection.narrowed(), diagnostics);
    return planner(project, selection);
  }

  private void announce(Project project) {
    terminal.progress(
        "Connecting to "
            + Spelling.list(project.catalogs().stream().map(CatalogConfig::name).toList()));
  }

  private void open(Project project, Diagnostics found) {
    catalogs.open(project, () -> shelf(project, Shelf.Kind.FILESETS), found);
  }

  private Planner planner(Project project, Selection selection) {
    return new Planner(
        project,
        selection,
        sessions(),
        () -> shelf(project, Shelf.Kind.GOVERNANCE),
        allowances(),
        terminal::progress);
  }

  /** Returns a planner that takes another version of the files for what is live. */
  Planner against(Project project, Baseline baseline) {
    return new Planner(
        project,
        new Selection(project, selected),
        baseline.sessions(),
        baseline::governance,
        allowances(),
        terminal::progress);
  }

  /** Plans, unless there are errors, and asks the store what other projects manage. */
  Optional<Plan> plan(Project project, Planner planner, Map<ObjectId, AppliedObject> applied) {
    Optional<Plan> plan = compare(project, planner, applied);
    plan.ifPresent(
        made ->
            Claims.check(
                made,
                project,
                store(project).map(Store::managedByOthers).orElse(Map.of()),
                diagnostics));
    return diagnostics.hasErrors() ? Optional.empty() : plan;
  }

  /** Plans, unless there are errors. */
  Optional<Plan> compare(Project project, Planner planner, Map<ObjectId, AppliedObject> applied) {
    // What a saved plan selects may have been dropped by that very plan.
    if (!options.selection().isEmpty()) {
      planner.checkSelection(applied.keySet(), diagnostics);
    }
    Optional<Plan> plan =
        diagnostics.hasErrors() ? Optional.empty() : planner.plan(applied, diagnostics);
    if (plan.isEmpty()) {
      validate(project);
    } else if (plan.get().isBlocked()) {
      // What the files alone show is an error, not a block by what is live.
      Diagnostics offline = new Diagnostics();
      validate(project, offline);
      offline.sorted().stream().filter(plan.get().blockers()::contains).forEach(diagnostics::add);
    }
    return diagnostics.hasErrors() ? Optional.empty() : plan;
  }

  /** Connects, plans and prints the plan, taking no lock. */
  Optional<Plan> planOnly(Project project) {
    Optional<Plan> plan =
        store(project)
            .flatMap(
                store -> {
                  Selection selection = new Selection(project, selected);
                  Project reached = selection.narrowed();
                  announce(reached);
                  Map<ObjectId, AppliedObject> applied =
                      headStart.orElseGet(() -> start(reached, store)).finish(diagnostics);
                  return plan(project, planner(project, selection), applied);
                });
    plan.ifPresent(output::plan);
    return plan;
  }

  private void eachCatalog(Project project, BiConsumer<CatalogConfig, Connector> work) {
    for (CatalogConfig config : project.catalogs()) {
      try {
        work.accept(config, connectors.connector(config));
      } catch (CatalogException e) {
        diagnostics.add(e.diagnostic(config.position()));
      }
    }
  }

  private void close() {
    List<Runnable> closers = new ArrayList<>(catalogs.closers());
    opened.ifPresent(store -> closers.add(store::close));
    for (Runnable closer : closers) {
      try {
        closer.run();
      } catch (CatalogException e) {
        diagnostics.warning(
            "close-failed", null, String.valueOf(e.getMessage()), "The result stands.");
      }
    }
  }
}
