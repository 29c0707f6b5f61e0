package dev.catalogascode.gravitino.execute;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.UnknownOutcomeException;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.engine.Site;
import dev.catalogascode.gravitino.wire.Request;

/** Runs steps. */
public record Executor(Client client, Site site) {
  /** How many versions of a view Iceberg keeps by default. */
  private static final int VIEW_VERSIONS = 10;

  public void execute(ObjectChange change) {
    new Requests(site, client).of(change).forEach(request -> write(request, VIEW_VERSIONS));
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
}
