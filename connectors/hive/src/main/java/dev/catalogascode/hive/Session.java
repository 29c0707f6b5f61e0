package dev.catalogascode.hive;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.connector.Timeouts;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.View;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** An open Hive catalog. Neither server is contacted until it is needed. */
final class Session implements CatalogSession {
  private static final List<String> KEYS =
      List.of("url", "user", "password", "metastore", Timeouts.KEY);

  private final Rules rules;
  private final Server server;
  private final Metadata metadata;
  private final DataChecks checks;

  Session(ConnectionSettings settings) {
    Map<String, String> connection = settings.properties();
    for (String key : connection.keySet()) {
      if (!KEYS.contains(key)) {
        throw badConnection(
            "a Hive connection has no key \"" + key + "\"",
            Suggestions.didYouMean(
                key,
                KEYS,
                "Its keys are "
                    + Spelling.list(KEYS)
                    + ". The driver's settings go into the url."));
      }
    }
    if (!connection.getOrDefault("url", "").startsWith("jdbc:hive2://")) {
      throw badConnection(
          "the connection needs a url that starts with jdbc:hive2://",
          "Write url: jdbc:hive2://HOST:10000.");
    }
    Duration timeout = Timeouts.of(connection);
    String metastore = connection.get("metastore");
    this.rules = new Rules(settings.projectRoot());
    this.server = new Server(connection);
    this.metadata =
        metastore == null ? new JdbcMetadata(server) : new ThriftMetadata(metastore, timeout);
    this.checks = new DataChecks(server, metadata);
  }

  static CatalogException badConnection(String message, String fix) {
    return new CatalogException("bad-connection", message, fix);
  }

  @Override
  public EngineRules rules() {
    return rules;
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    LiveCatalog live = new Inspector(metadata, scope).inspect();
    checks.saw(live);
    return live;
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    return checks.check(step, plan);
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    CatalogObject object = live.object();
    Map<Member, String> settings = object.settings().members();
    settings
        .keySet()
        .removeIf(member -> live.engineMade().contains(member) && !member.equals(Member.FORMAT));
    String location = object.settings().location();
    if (object instanceof Table table) {
      if (location != null && (table.settings().external() || !Fates.hasDefaultLocation(table))) {
        settings.put(Member.LOCATION, location);
      }
      // Jobs add partitions.
      object = table.toBuilder().partitions(List.of()).build();
    } else if (object instanceof View view) {
      object =
          new View(
              view.name(),
              Map.of(View.CATALOG_DIALECT, Views.text(view)),
              view.columns(),
              view.settings());
    } else if (location != null
        && !location.endsWith("/" + object.name().last() + ".db")
        && !object.name().last().equals("default")) {
      settings.put(Member.LOCATION, location);
    }
    return object.withSettings(Settings.fromMembers(settings));
  }

  @Override
  public void execute(Step step) {
    server.run(step.statements());
  }

  @Override
  public void close() {
    metadata.close();
    server.close();
  }
}
