package dev.catalogascode.core.connector;

import dev.catalogascode.core.model.ColumnPath;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The numbers by which an engine knows a table's columns and fields. One stays the same through a
 * rename, and is never given to another column of the table.
 *
 * @param table tells the table from an earlier one of its name. It is empty where the engine has no
 *     such id, and then {@code earlier} must be complete.
 * @param earlier the numbers in the table's former schemas, newest first. Few plans ask for them.
 */
public record ColumnIds(
    String table,
    Map<ColumnPath, Integer> current,
    Supplier<List<Map<ColumnPath, Integer>>> earlier) {
  /** For an engine that knows columns only by name. */
  public static final ColumnIds NONE = new ColumnIds("", Map.of(), List::of);

  public ColumnIds {
    current = Map.copyOf(current);
  }
}
