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
import dev.catalogascode.iceberg.check.CatalogChecks;
import dev.catalogascode.iceberg.client.Access;
import dev.catalogascode.iceberg.client.JdbcAccess;
import dev.catalogascode.iceberg.client.ServiceAccess;
import dev.catalogascode.iceberg.engine.CatalogType;
import dev.catalogascode.iceberg.execute.Executor;
import dev.catalogascode.iceberg.inspect.Declarations;
import dev.catalogascode.iceberg.inspect.Inspector;
import java.util.List;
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
    return new Rules(type);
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
    return new CatalogChecks(access, type, settings.projectRoot()).check(step, plan);
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    return Declarations.of(live);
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
