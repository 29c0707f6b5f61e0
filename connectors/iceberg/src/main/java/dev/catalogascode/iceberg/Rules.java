package dev.catalogascode.iceberg;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Normalized;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Table;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Iceberg's rules.
 *
 * @param projectRoot what a relative location starts from
 */
record Rules(Path projectRoot, CatalogType type) implements EngineRules {
  @Override
  public ObjectName storedName(ObjectName name) {
    return type == CatalogType.HIVE ? name.inLowerCase() : name;
  }

  @Override
  public String dialect() {
    return Views.DIALECT;
  }

  @Override
  public boolean storesViewColumns() {
    return true;
  }

  @Override
  public boolean caseSensitiveMembers() {
    return true;
  }

  @Override
  public Normalized normalise(CatalogObject declared, Surroundings surroundings) {
    return new Normalizer(declared, surroundings, projectRoot).normalise();
  }

  @Override
  public Translation translate(
      List<ObjectChange> changes, LiveCatalog live, Surroundings surroundings) {
    return new Translator(live, type).translate(changes);
  }

  @Override
  public LiveObject assume(CatalogObject made, Surroundings surroundings) {
    if (!(made instanceof Table table)) {
      return LiveObject.of(made);
    }
    String location = table.settings().location();
    LiveObject found =
        Inspector.table(
            table.name(),
            Normalizer.newMetadata(
                table,
                assumedFormat(table),
                requireNonNullElse(location, LiveObject.UNKNOWN_LOCATION)));
    return new LiveObject(
        found.object().withSettings(found.object().settings().with(Member.LOCATION, location)),
        found.engineMade(),
        found.sticky(),
        List.of(),
        found.details());
  }

  /** A table that states no format has the default one, unless its columns need a newer. */
  private static int assumedFormat(Table table) {
    String stated = table.settings().members().get(TableOptions.FORMAT_VERSION);
    if (stated != null) {
      return Integer.parseInt(stated);
    }
    List<Problem> problems = new ArrayList<>();
    new ColumnRules(table.id(), TableOptions.DEFAULT_FORMAT_VERSION, problems)
        .normalise(table.columns(), ColumnPath.ROOT);
    return problems.isEmpty()
        ? TableOptions.DEFAULT_FORMAT_VERSION
        : TableOptions.NEWEST_FORMAT_VERSION;
  }
}
