package dev.catalogascode.iceberg;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Settings;
import java.util.List;
import java.util.Map;

/** An open Iceberg catalog. */
final class Session implements CatalogSession {
  private final ConnectionSettings settings;
  private final JdbcAccess access;

  Session(ConnectionSettings settings) {
    this.settings = settings;
    this.access = new JdbcAccess(settings);
  }

  @Override
  public EngineRules rules() {
    return new Rules(settings.projectRoot());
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
    if (step.change().id().kind() == ObjectKind.VIEW && !access.holdsViews()) {
      return List.of(
          Problem.error(
              "unsupported",
              step.change().id(),
              Member.SELF,
              "this JDBC catalog cannot hold views",
              "Add jdbc.schema-version: V1 to its connection. Apply then migrates its database,"
                  + " which every client must support."));
    }
    return access
        .forReading()
        .map(catalog -> new FileChecks(catalog, settings.projectRoot()).check(step, plan))
        .orElse(List.of());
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
    new Executor(access.forWriting()).execute(step.change());
  }

  @Override
  public void close() {
    access.close();
  }
}
