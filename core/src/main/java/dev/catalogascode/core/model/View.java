package dev.catalogascode.core.model;

import java.util.List;
import java.util.Map;

/**
 * A stored query.
 *
 * @param queries the SQL by dialect; the key {@link #CATALOG_DIALECT} stands for the catalog's own
 * @param columns empty where the author gave none
 */
public record View(
    ObjectName name, Map<String, String> queries, List<Column> columns, Settings settings)
    implements CatalogObject {
  public static final String CATALOG_DIALECT = "";

  /** The type of a column that is only named. */
  public static final DataType UNTYPED = ScalarType.of(ScalarType.Kind.NULL);

  public View {
    queries = Copies.sorted(queries);
    columns = List.copyOf(columns);
  }

  /** Returns whether the author has named the columns, and left their types to the query. */
  public boolean onlyNamesColumns() {
    return !columns.isEmpty() && columns.stream().allMatch(column -> column.type().equals(UNTYPED));
  }

  @Override
  public ObjectId id() {
    return ObjectId.view(name);
  }

  @Override
  public View withName(ObjectName newName) {
    return new View(newName, queries, columns, settings);
  }

  @Override
  public View withSettings(Settings newSettings) {
    return new View(name, queries, columns, newSettings);
  }
}
