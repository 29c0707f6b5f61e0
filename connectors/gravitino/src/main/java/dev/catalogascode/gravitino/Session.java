package dev.catalogascode.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.GovernanceHost;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.connector.UnknownOutcomeException;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.gravitino.governance.Metalake;
import dev.catalogascode.gravitino.rest.Client;
import dev.catalogascode.gravitino.rest.Request;
import dev.catalogascode.gravitino.rest.Version;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One catalog of a metalake. */
final class Session implements CatalogSession {
  /** How many versions of a view Iceberg keeps by default. */
  private static final int VIEW_VERSIONS = 10;

  private final Client client;
  private final ObjectId catalog;
  private final Site site;
  private @Nullable Neighbours neighbours;

  Session(Client client, String name, Settings declared) {
    this.client = client;
    this.catalog = ObjectId.container(ObjectName.of(name));
    Version version = Version.read(client);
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
    new Requests(site, client).of(step.change()).forEach(request -> write(request, VIEW_VERSIONS));
  }

  /**
   * Gravitino 1.3 turns down a text that an Iceberg view has had before. A blank line at its end
   * makes it new.
   */
  private void write(Request request, int versionsLeft) {
    try {
      if (!client.write(request).path("dropped").asBoolean(true)) {
        throw new CatalogException(
            "not-found", "Gravitino found nothing to drop", "Run plan again.");
      }
    } catch (UnknownOutcomeException e) {
      JsonNode body = request.body();
      if (body == null
          || versionsLeft == 0
          || !String.valueOf(e.getMessage()).contains("Cannot set last version id")) {
        throw e;
      }
      body.findParents("sql")
          .forEach(text -> ((ObjectNode) text).put("sql", text.path("sql").asText() + "\n"));
      write(request, versionsLeft - 1);
    }
  }

  @Override
  public void close() {
    // The JDK's client lets its connections go by itself.
  }
}
