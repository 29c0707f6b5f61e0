package dev.catalogascode.iceberg;

import dev.catalogascode.hadoop.HadoopSettings;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.iceberg.hive.HiveClientPool;
import org.apache.thrift.TException;

/** The kinds of catalog other than JDBC, each empty. */
final class Engines {
  private Engines() {}

  /** The tests' own client is the JDBC catalog behind the server. */
  static IcebergEngine rest(Path folder, String warehouse, Map<String, String> more) {
    Map<String, String> behind = new HashMap<>(IcebergEngine.jdbc(folder));
    behind.put("warehouse", warehouse);
    behind.putAll(more);
    Map<String, String> connection = new HashMap<>(more);
    connection.putAll(Map.of("type", "rest", "uri", RestServer.URI, "rest-page-size", "2"));
    IcebergEngine engine = new IcebergEngine(folder, behind, connection);
    RestServer.SHARED.serve(engine.catalog());
    return engine;
  }

  static IcebergEngine hive(Path folder, String metastore) {
    Map<String, String> connection =
        Map.of(
            "type", "hive", "uri", metastore, "warehouse", "file:" + folder.resolve("warehouse"));
    IcebergEngine engine = new IcebergEngine(folder, connection, connection);
    try (HiveClientPool pool =
        new HiveClientPool(1, HadoopSettings.of(Map.of("hadoop.hive.metastore.uris", metastore)))) {
      pool.run(
          client -> {
            for (String database : client.getDatabases("kit_*")) {
              for (String table : client.getAllTables(database)) {
                client.dropTable(database, table, false, true);
              }
              client.dropDatabase(database, false, true);
            }
            return null;
          });
    } catch (TException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
    return engine;
  }

  static IcebergEngine hadoop(Path folder, String warehouse) {
    Map<String, String> connection = Map.of("type", "hadoop", "warehouse", warehouse);
    return new IcebergEngine(folder, connection, connection);
  }
}
