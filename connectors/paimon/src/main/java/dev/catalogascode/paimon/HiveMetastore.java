package dev.catalogascode.paimon;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.metastore.Metastore;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Stands for the add-on's {@link Metastore}, which other classes cannot name unless it is loaded.
 */
final class HiveMetastore {
  private final Metastore server;

  HiveMetastore(Map<String, String> connection) {
    this.server = new Metastore(connection);
  }

  String warehouse() {
    return server.warehouse();
  }

  List<String> tables(String database) {
    return server.tables(database);
  }

  List<String> viewsOfOtherEngines(String database) {
    return server.viewsOfOtherEngines(database);
  }

  boolean isExternal(String database, String table) {
    return server.isExternal(database, table);
  }

  /** Paimon changes the metastore's columns after its own, and takes its own back if that fails. */
  Optional<Refusal> refusal(ObjectName liveName, Table table) {
    // Its partition columns are the metastore's only on request.
    List<String> apart =
        Boolean.parseBoolean(table.settings().properties().get("metastore.partitioned-table"))
            ? Tables.partitionKeys(table)
            : List.of();
    List<Map.Entry<String, String>> columns =
        table.columns().stream()
            .filter(column -> !apart.contains(column.name()))
            .map(
                column ->
                    Map.entry(
                        column.name(),
                        org.apache.paimon.hive.HiveTypeUtils.toTypeInfo(
                                Types.toPaimon(column, new AtomicInteger()))
                            .getTypeName()))
            .toList();
    return server.refusal(liveName.parent().last(), liveName.last(), columns);
  }

  void close() {
    server.close();
  }
}
