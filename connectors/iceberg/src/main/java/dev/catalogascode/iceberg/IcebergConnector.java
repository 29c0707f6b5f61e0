package dev.catalogascode.iceberg;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.iceberg.engine.CatalogType;
import java.util.Map;

/** The provider {@code iceberg}. */
public final class IcebergConnector implements Connector {
  /** Is called by the service loader. */
  public IcebergConnector() {}

  @Override
  public String provider() {
    return "iceberg";
  }

  @Override
  public EngineRules offlineRules() {
    return new Rules(CatalogType.CUSTOM);
  }

  @Override
  public CatalogSession connect(ConnectionSettings settings) {
    return new Session(settings);
  }

  @Override
  public Map<String, String> login(Map<String, String> connection, String user, String password) {
    if ("jdbc".equalsIgnoreCase(connection.get("type"))) {
      return Map.of("jdbc.user", user, "jdbc.password", password);
    }
    return user.isEmpty() ? Map.of("token", password) : Map.of("credential", user + ":" + password);
  }
}
