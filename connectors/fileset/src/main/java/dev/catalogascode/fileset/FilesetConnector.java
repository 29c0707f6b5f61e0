package dev.catalogascode.fileset;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;

/** The provider {@code fileset}. */
public final class FilesetConnector implements Connector {
  /** Is called by the service loader. */
  public FilesetConnector() {}

  @Override
  public String provider() {
    return "fileset";
  }

  @Override
  public EngineRules offlineRules() {
    return new Rules(fileset -> false);
  }

  @Override
  public CatalogSession connect(ConnectionSettings settings) {
    return new Session(settings);
  }
}
