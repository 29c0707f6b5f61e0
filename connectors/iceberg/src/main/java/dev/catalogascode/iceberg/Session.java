package dev.catalogascode.iceberg;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import java.util.List;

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
    return access
        .forReading()
        .map(catalog -> new FileChecks(catalog, settings.projectRoot()).check(step, plan))
        .orElse(List.of());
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
