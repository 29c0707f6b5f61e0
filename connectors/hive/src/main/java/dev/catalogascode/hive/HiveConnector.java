package dev.catalogascode.hive;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;

/** The provider {@code hive}. */
public final class HiveConnector implements Connector {
  /** Is called by the service loader. */
  public HiveConnector() {}

  @Override
  public String provider() {
    return "hive";
  }

  @Override
  public EngineRules offlineRules() {
    return new Rules();
  }

  @Override
  public CatalogSession connect(ConnectionSettings settings) {
    return new Session(settings);
  }
}
