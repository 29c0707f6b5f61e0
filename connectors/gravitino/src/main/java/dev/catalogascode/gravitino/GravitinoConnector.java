package dev.catalogascode.gravitino;

import dev.catalogascode.core.connector.Address;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.Connector;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.project.ConnectionSpec;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.client.Endpoint;
import dev.catalogascode.gravitino.engine.Site;
import dev.catalogascode.gravitino.engine.Version;
import java.util.List;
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
  public Address address(ConnectionSettings settings) {
    Map<String, String> connection = settings.properties();
    Address server =
        Address.service(
            connection.getOrDefault("uri", "").replaceFirst("(/api)?/*$", ""),
            settings.projectRoot());
    Address catalog =
        server
            .within(", metalake ", connection.getOrDefault("metalake", ""))
            .within(", catalog ", settings.catalog());
    for (String key : List.of("jdbc-url", "metastore.uris", "uri")) {
      String url =
          connection.getOrDefault(
              ConnectionSpec.PROPERTY + key,
              settings.definition().properties().getOrDefault(key, ""));
      if (url.matches("(?s)(jdbc:(mysql|postgresql)|thrift)://.*")
          && (!key.equals("uri") || url.startsWith("thrift"))) {
        Address backend =
            url.startsWith("jdbc:mysql")
                ? Address.servers(url, 3306)
                : Address.service(url, settings.projectRoot());
        // To a server elsewhere, localhost is another machine.
        return backend.isLoopback() && !server.isLoopback()
            ? catalog
            : catalog.and(", backend ", backend);
      }
    }
    return catalog;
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
