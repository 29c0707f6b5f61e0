package dev.catalogascode.mysql;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.Normalized;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ObjectName;
import java.util.List;

/** The rules of one server. */
record Rules(Server server) implements EngineRules {
  @Override
  public ObjectName storedName(ObjectName name) {
    return server.storedName(name);
  }

  @Override
  public String dialect() {
    return "mysql";
  }

  @Override
  public boolean caseSensitiveMembers() {
    return false;
  }

  @Override
  public Normalized normalise(CatalogObject declared, Surroundings surroundings) {
    return new Normalizer(server, surroundings).normalise(declared);
  }

  @Override
  public Translation translate(
      List<ObjectChange> changes, LiveCatalog live, Surroundings surroundings) {
    return new Translator(server, live, surroundings).translate(changes);
  }
}
