package dev.catalogascode.iceberg.engine;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types.NestedField;

/** The table properties that name columns, such as those of metrics and bloom filters. */
public final class ColumnProperties {
  /** Keys that end in a column's name start with one of these. */
  public static final List<String> PREFIXES =
      List.of(
          TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX,
          TableProperties.PARQUET_BLOOM_FILTER_COLUMN_ENABLED_PREFIX,
          TableProperties.PARQUET_BLOOM_FILTER_COLUMN_FPP_PREFIX,
          TableProperties.PARQUET_BLOOM_FILTER_COLUMN_NDV_PREFIX,
          TableProperties.PARQUET_DICT_ENCODING_ENABLED_COLUMN_PREFIX,
          TableProperties.PARQUET_COLUMN_STATS_ENABLED_PREFIX);

  private ColumnProperties() {}

  /** Returns the columns that a property names, with dots before fields. */
  public static List<String> columns(String key, String value) {
    if (key.equals(TableProperties.ORC_BLOOM_FILTER_COLUMNS)) {
      return Arrays.stream(value.split(",", -1))
          .map(String::strip)
          .filter(name -> !name.isEmpty() && !name.equals("*"))
          .toList();
    }
    return prefix(key).map(prefix -> key.substring(prefix.length())).stream().toList();
  }

  /** Returns the properties with the new names of their columns, and none of a dropped one. */
  public static Map<String, String> follow(
      Map<String, String> properties, Schema before, Schema after) {
    Map<String, String> followed = new HashMap<>();
    properties.forEach(
        (key, value) -> {
          List<String> old = columns(key, value);
          List<String> names = old.stream().flatMap(name -> follow(name, before, after)).toList();
          if (names.equals(old)) {
            followed.putIfAbsent(key, value);
          } else if (!names.isEmpty()) {
            String list = String.join(",", names);
            prefix(key)
                .ifPresentOrElse(
                    prefix -> followed.put(prefix + list, value), () -> followed.put(key, list));
          }
        });
    return followed;
  }

  private static Stream<String> follow(String name, Schema before, Schema after) {
    NestedField field = name.isEmpty() ? null : before.findField(name);
    if (field == null) {
      return Stream.of(name);
    }
    String now = after.findColumnName(field.fieldId());
    // A field of a list's elements has a short name too, which stays as it is written.
    return Stream.ofNullable(before.findColumnName(field.fieldId()).equals(now) ? name : now);
  }

  private static Optional<String> prefix(String key) {
    return PREFIXES.stream().filter(key::startsWith).findFirst();
  }
}
