package dev.catalogascode.gravitino;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.GovernanceHost;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.gravitino.check.Neighbours;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.engine.Site;
import dev.catalogascode.gravitino.engine.Version;
import dev.catalogascode.gravitino.execute.Executor;
import dev.catalogascode.gravitino.governance.Metalake;
import dev.catalogascode.gravitino.inspect.Inspector;
import dev.catalogascode.gravitino.inspect.LiveObjects;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One catalog of a metalake. */
final class Session implements CatalogSession {

  private final Client client;
  private final ObjectId catalog;
  private final Site site;
  private @Nullable Neighbours neighbours;

  Session(Client client, String name, Settings declared) {
    this.client = client;
    this.catalog = ObjectId.container(ObjectName.of(name));
    Version version = client.version();
    Optional<Settings> live = Inspector.catalog(client, catalog).map(LiveObjects::catalog);
    this.site =
        new Site(
            live.orElse(declared),
            version,
            client.endpoint().secretProperties().keySet(),
            live.isEmpty() && client.lacksMetalake() ? client.endpoint().metalake() : "");
  }

  @Override
  public EngineRules rules() {
    return new Rules(site);
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    neighbours = null;
    return new Inspector(client, site, scope).inspect(catalog);
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    if (!Neighbours.matterTo(step.change())) {
      return List.of();
    }
    if (neighbours == null) {
      neighbours = new Neighbours(client, catalog, site);
    }
    return neighbours.check(step.change());
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    return LiveObjects.declaration(live);
  }

  @Override
  public GovernanceHost governance() {
    return new Metalake(client, site.version());
  }

  @Override
  public void execute(Step step) {
    new Executor(client, site).execute(step.change());
  }

  @Override
  public void close() {
    // The JDK's client lets its connections go by itself.
  }
}
