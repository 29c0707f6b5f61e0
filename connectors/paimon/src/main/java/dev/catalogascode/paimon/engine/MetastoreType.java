package dev.catalogascode.paimon.engine;

import java.util.Arrays;
import java.util.Map;

/** Where a catalog keeps its list of tables. */
public enum MetastoreType {
  FILESYSTEM,
  JDBC,
  HIVE,
  /** REST, one from a library, or with no connection an unknown one. */
  OTHER;

  public static MetastoreType of(Map<String, String> connection) {
    String word = connection.getOrDefault("metastore", "filesystem");
    return Arrays.stream(values())
        .filter(type -> type != OTHER && type.name().equalsIgnoreCase(word))
        .findFirst()
        .orElse(OTHER);
  }
}
