package dev.catalogascode.iceberg;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.catalog.Catalog;

/** An open Iceberg catalog. */
final class Session implements CatalogSession {
  private static final int CREATES_AT_ONCE = 8;

  private final ConnectionSettings settings;
  private final CatalogType type;
  private final Access access;

  Session(ConnectionSettings settings) {
    this.settings = settings;
    this.type = CatalogType.of(settings.properties());
    this.access =
        type == CatalogType.JDBC ? new JdbcAccess(settings) : new ServiceAccess(type, settings);
    // Now, since a plan connects while it reads the files.
    access.forReading();
  }

  @Override
  public EngineRules rules() {
    return new Rules(settings.projectRoot(), type);
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    return access
        .forReading()
        .map(catalog -> new Inspector(catalog).inspect(scope))
        .orElse(LiveCatalog.EMPTY);
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    Optional<String> noViews =
        step.change().id().kind() == ObjectKind.VIEW ? access.lacksViews() : Optional.empty();
    if (noViews.isPresent()) {
      return List.of(
          Problem.error(
              "unsupported",
              step.change().id(),
              Member.SELF,
              "this " + (type == CatalogType.JDBC ? "JDBC " : "") + "catalog cannot hold views",
              noViews.get()));
    }
    Optional<Refusal> refusal =
        type == CatalogType.HIVE ? refusedColumns(step, plan) : Optional.empty();
    if (refusal.isPresent()) {
      return List.of(refusal.get().about(step.change().id()));
    }
    return access
        .forReading()
        .map(catalog -> new FileChecks(catalog, settings.projectRoot()).check(step, plan))
        .orElse(List.of());
  }

  private Optional<Refusal> refusedColumns(Step step, List<Step> plan) {
    if (step.change() instanceof ObjectChange.Create create
        && create.object() instanceof Table table) {
      return access.refusesColumns(Optional.empty(), columnsOf(table));
    }
    return step.label().equals("alter")
            && step.change() instanceof ObjectChange.Alter alter
            && alter.after() instanceof Table table
        ? access.refusesColumns(
            Optional.of(Inspector.identifier(Step.liveId(alter.id(), plan).name())),
            columnsOf(table))
        : Optional.empty();
  }

  private static org.apache.iceberg.Schema columnsOf(Table table) {
    return SchemaBuilder.forNewTable()
        .schema(Table.builder(table.name()).columns(table.columns()).build());
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    Map<Member, String> settings = live.object().settings().members();
    settings.keySet().removeAll(live.engineMade());
    settings.entrySet().removeAll(TableOptions.DEFAULTS.entrySet());
    String version = live.object().settings().members().get(TableOptions.FORMAT_VERSION);
    if (version != null && Integer.parseInt(version) != TableOptions.DEFAULT_FORMAT_VERSION) {
      settings.put(TableOptions.FORMAT_VERSION, version);
    }
    return live.object().withSettings(Settings.fromMembers(settings));
  }

  @Override
  public void execute(Step step) {
    new Executor(forWriting()).execute(step.change());
  }

  private synchronized Catalog forWriting() {
    return access.forWriting();
  }

  @Override
  public int createsAtOnce() {
    return CREATES_AT_ONCE;
  }

  @Override
  public void close() {
    access.close();
  }
}
