package dev.catalogascode.hive;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Normalized;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.model.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * Hive's rules.
 *
 * @param projectRoot what a relative location starts from
 */
record Rules(Path projectRoot) implements EngineRules {
  @Override
  public ObjectName storedName(ObjectName name) {
    return name.inLowerCase();
  }

  @Override
  public String dialect() {
    return Views.DIALECT;
  }

  @Override
  public boolean caseSensitiveMembers() {
    return false;
  }

  @Override
  public Normalized normalise(CatalogObject declared, Surroundings surroundings) {
    return new Normalizer(declared, surroundings, this).normalise();
  }

  @Override
  public Translation translate(
      List<ObjectChange> changes, LiveCatalog live, Surroundings surroundings) {
    return new Translator(live, surroundings).translate(changes);
  }

  @Override
  public LiveObject assume(CatalogObject made, Surroundings surroundings) {
    if (made instanceof Schema) {
      // Hive has no statement that removes a database's settings.
      return new LiveObject(made, Set.of(), made.settings().members().keySet(), List.of(), null);
    }
    return made instanceof Table table ? AssumedTables.of(table) : LiveObject.of(made);
  }
}
