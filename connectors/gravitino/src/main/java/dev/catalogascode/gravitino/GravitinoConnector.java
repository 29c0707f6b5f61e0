package dev.catalogascode.gravitino;

import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.client.Endpoint;
import dev.catalogascode.gravitino.engine.Site;
import dev.catalogascode.gravitino.engine.Version;
import java.util.Map;
import java.util.Set;

/** A catalog of an Apache Gravitino metalake. */
public final class GravitinoConnector implements Connector {
  @Override
  public String provider() {
    return "gravitino";
  }

  @Override
  public EngineRules offlineRules() {
    return offlineRules(Settings.NONE);
  }

  @Override
  public EngineRules offlineRules(Settings catalog) {
    return new Rules(new Site(catalog, Version.ASSUMED, Set.of(), ""));
  }

  @Override
  public CatalogSession connect(ConnectionSettings settings) {
    return new Session(
        new Client(new Endpoint(settings.properties()), settings.projectRoot()),
        settings.catalog(),
        settings.definition());
  }

  @Override
  public Map<String, String> login(Map<String, String> connection, String user, String password) {
    if (connection.containsKey("oauthUri")) {
      return Map.of("clientId", user, "clientSecret", password);
    }
    return user.isEmpty()
        ? Map.of("token", password)
        : Connector.super.login(connection, user, password);
  }
}
