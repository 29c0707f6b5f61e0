package dev.catalogascode.paimon;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.paimon.engine.MetastoreType;
import java.util.Map;

/** The provider {@code paimon}. */
public final class PaimonConnector implements Connector {
  /** Is called by the service loader. */
  public PaimonConnector() {}

  @Override
  public String provider() {
    return "paimon";
  }

  @Override
  public EngineRules offlineRules() {
    return new Rules(MetastoreType.OTHER);
  }

  @Override
  public CatalogSession connect(ConnectionSettings settings) {
    return new Session(settings);
  }

  @Override
  public Map<String, String> login(Map<String, String> connection, String user, String password) {
    return Map.of("jdbc.user", user, "jdbc.password", password);
  }
}
