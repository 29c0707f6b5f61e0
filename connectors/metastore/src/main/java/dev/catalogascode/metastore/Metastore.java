package dev.catalogascode.metastore;

import dev.catalogascode.core.connector.ConnectionKeys;
import dev.catalogascode.core.connector.Failures;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.hadoop.HadoopSettings;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.ColumnType;
import org.apache.hadoop.hive.metastore.HiveMetaStoreClient;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.thrift.TException;

/** The facts about a metastore that a table format's own catalog does not give. */
public final class Metastore implements AutoCloseable {
  /** The server's setting that makes it compare column types by position. */
  private static final String STRICT_TYPES = "metastore.disallow.incompatible.col.type.changes";

  private static final int BATCH = 100;

  private final HiveMetaStoreClient client;
  private final Map<Map.Entry<String, String>, String> locations = new LinkedHashMap<>();

  private interface Question<T> {
    T answer() throws TException;
  }

  /** Connects to the {@code uri} of the connection, or to the one in Hadoop's site files. */
  public Metastore(Map<String, String> connection) {
    Configuration settings = HadoopSettings.of(connection);
    String uri = connection.getOrDefault("uri", settings.get("hive.metastore.uris", ""));
    // With no address the client would start a metastore of its own.
    if (!uri.startsWith("thrift://")) {
      throw ConnectionKeys.bad(
          "the connection needs a uri that starts with thrift://",
          "Write uri: thrift://HOST:9083.");
    }
    settings.set("hive.metastore.uris", uri);
    try {
      client = new HiveMetaStoreClient(settings);
    } catch (TException e) {
      throw new CatalogException(
          "unreachable",
          "cannot reach the metastore at "
              + uri
              + ": "
              + Failures.line(e).replaceFirst(".*failure: \\S+ ", ""),
          "Check the connection's uri.",
          e);
    }
  }

  /** Returns where the server itself would put a database of external tables. */
  public String warehouse() {
    String external = ask(() -> client.getConfigValue("hive.metastore.warehouse.external.dir", ""));
    return external.isEmpty()
        ? ask(() -> client.getConfigValue("hive.metastore.warehouse.dir", ""))
        : external;
  }

  /** Returns the names of all of a database's tables and views, whichever engine they are for. */
  public List<String> tables(String database) {
    return ask(() -> client.getAllTables(database));
  }

  /**
   * Returns the views that Hive, Spark, Trino or Iceberg has made: they mark theirs, or rewrite the
   * text.
   */
  public List<String> viewsOfOtherEngines(String database) {
    List<String> names = ask(() -> client.getTables(database, "*", TableType.VIRTUAL_VIEW));
    return names.stream()
        .filter(
            name -> {
              Table view = ask(() -> client.getTable(database, name));
              return !Objects.equals(view.getViewOriginalText(), view.getViewExpandedText())
                  || view.getParameters().keySet().stream()
                      .anyMatch(
                          key -> key.matches("table_type|presto_view|bucketing_version|view\\..*"));
            })
        .toList();
  }

  /**
   * Returns whether a table was made as an external one. Hive 4 stores every other as external too.
   */
  public boolean isExternal(String database, String table) {
    Table stored = ask(() -> client.getTable(database, table));
    return TableType.EXTERNAL_TABLE.name().equals(stored.getTableType())
        && !Boolean.parseBoolean(stored.getParameters().get("TRANSLATED_TO_EXTERNAL"));
  }

  /** Returns the database and the name of each table that lies in a directory. */
  public List<Map.Entry<String, String>> tablesIn(String directory) {
    if (locations.isEmpty()) {
      for (String database : ask(client::getAllDatabases)) {
        for (Table table : ask(() -> all(database))) {
          if (table.isSetSd() && table.getSd().isSetLocation()) {
            locations.put(Map.entry(database, table.getTableName()), table.getSd().getLocation());
          }
        }
      }
    }
    return locations.entrySet().stream()
        .filter(table -> Locations.contains(directory, table.getValue()))
        .map(Map.Entry::getKey)
        .toList();
  }

  private List<Table> all(String database) throws TException {
    List<String> names = client.getAllTables(database);
    List<Table> tables = new ArrayList<>();
    for (int from = 0; from < names.size(); from += BATCH) {
      tables.addAll(
          client.getTableObjectsByName(
              database, names.subList(from, Math.min(names.size(), from + BATCH))));
    }
    return tables;
  }

  /** Changes a view in one request. */
  public void replaceView(
      String database,
      String name,
      String query,
      List<FieldSchema> columns,
      Map<String, String> properties) {
    Table view = ask(() -> client.getTable(database, name));
    view.setViewOriginalText(query);
    view.setViewExpandedText(query);
    view.getSd().setCols(columns);
    view.setParameters(properties);
    ask(
        () -> {
          client.alter_table(database, name, view);
          return view;
        });
  }

  /**
   * Says why the server will refuse a table's new columns, if it will.
   *
   * @param columns the new names with their Hive types, in order
   */
  public Optional<Refusal> refusal(
      String database, String table, List<Map.Entry<String, String>> columns) {
    if (!Boolean.parseBoolean(ask(() -> client.getMetaConf(STRICT_TYPES)))) {
      return Optional.empty();
    }
    List<FieldSchema> old = ask(() -> client.getTable(database, table)).getSd().getCols();
    return IntStream.range(0, Math.min(old.size(), columns.size()))
        .filter(
            i -> !ColumnType.areColTypesCompatible(old.get(i).getType(), columns.get(i).getValue()))
        .mapToObj(
            i ->
                Refusal.refused(
                    Member.column(columns.get(i).getKey()),
                    "the metastore compares types by position, and will not put "
                        + columns.get(i).getKey()
                        + " "
                        + columns.get(i).getValue()
                        + " where "
                        + old.get(i).getName()
                        + " "
                        + old.get(i).getType()
                        + " is",
                    "Have the server's "
                        + STRICT_TYPES
                        + " set to false, as this table format asks, or keep the columns in"
                        + " place."))
        .findFirst();
  }

  private static <T> T ask(Question<T> question) {
    try {
      return question.answer();
    } catch (TException e) {
      throw new CatalogException(
          "engine-error",
          "the metastore says: " + Failures.line(e),
          "Check your rights, then run the command again.",
          e);
    }
  }

  @Override
  public void close() {
    client.close();
  }
}
