package dev.catalogascode.hive;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.hive.engine.Sql;
import dev.catalogascode.testkit.Engine;
import dev.catalogascode.testserver.Hive;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hive.jdbc.HiveDriver;

/** The test server, as any other JDBC client sees it. */
final class HiveEngine implements Engine {
  private static final Pattern HISTORY =
      Pattern.compile(
          "(Database|Owner\\w*|CreateTime|LastAccessTime|Location|Table):.*|Constraint Name:"
              + " (nn|dc|pk)_.*|(COLUMN_STATS_ACCURATE|num[A-Z]\\w+|rawDataSize|totalSize|transient_lastDdlTime|last_modified_\\w+|catalog\\.dropped-columns|serialization\\.format)"
              + " .*|Storage Desc Params:");
  private static Connection shared;

  private final String settings;

  /** Empties the server. */
  HiveEngine(boolean readsMetastore) {
    settings =
        "provider: hive\nconnection:\n  url: "
            + Hive.server()
            + "\n"
            + (readsMetastore ? "  metastore: " + Hive.metastore() + "\n" : "");
    query("SHOW DATABASES LIKE 'kit_%'").forEach(row -> dropDatabase(row.get(0)));
  }

  private static void dropDatabase(String name) {
    // CASCADE would load the storage handlers of the tables that only pretend to have one.
    query("SHOW TABLES IN " + Sql.name(name) + " LIKE 'foreign_%'")
        .forEach(row -> query("DROP TABLE " + name + "." + row.get(0)));
    query("DROP DATABASE " + Sql.name(name) + " CASCADE");
  }

  static List<List<String>> query(String sql) {
    List<List<String>> rows = new ArrayList<>();
    select(sql).forEach(row -> rows.add(List.copyOf(row.values())));
    return rows;
  }

  private static List<Map<String, String>> select(String sql) {
    try {
      if (shared == null) {
        shared =
            new HiveDriver()
                .connect(
                    Hive.server() + "?hive.resultset.use.unique.column.names=false",
                    new Properties());
      }
      try (Statement statement = shared.createStatement()) {
        List<Map<String, String>> rows = new ArrayList<>();
        ResultSet found = statement.execute(sql) ? statement.getResultSet() : null;
        while (found != null && found.next()) {
          Map<String, String> row = new LinkedHashMap<>();
          for (int i = 1; i <= found.getMetaData().getColumnCount(); i++) {
            row.put(found.getMetaData().getColumnLabel(i), String.valueOf(found.getString(i)));
          }
          rows.add(row);
        }
        return rows;
      }
    } catch (SQLException e) {
      throw new IllegalStateException(sql + ": " + e.getMessage(), e);
    }
  }

  @Override
  public String catalogSettings() {
    return settings;
  }

  /** Takes text for a simple type, and an expression for any other. */
  @Override
  public void insert(String table, Map<String, String> row) {
    String values =
        query("DESCRIBE " + table).stream()
            .takeWhile(column -> !column.get(0).isBlank())
            .map(
                column -> {
                  String value = row.get(column.get(0).strip());
                  String type = column.get(1).strip();
                  return type.contains("<")
                      ? requireNonNull(value, "a value for " + column)
                      : "CAST("
                          + (value == null ? "NULL" : "'" + value + "'")
                          + " AS "
                          + type
                          + ")";
                })
            .collect(Collectors.joining(", "));
    query("INSERT INTO " + table + " SELECT " + values);
  }

  @Override
  public List<Map<String, String>> rows(String table) {
    return select("SELECT * FROM " + table);
  }

  @Override
  public String describe(String table) {
    try {
      return String.join("\n", lines("DESCRIBE FORMATTED " + table));
    } catch (IllegalStateException e) {
      if (e.getMessage().matches("(?s).*(Table not found|Database does not exist).*")) {
        return ABSENT;
      }
      throw e;
    }
  }

  static List<String> lines(String sql) {
    return query(sql).stream()
        .map(
            row ->
                row.stream()
                    .filter(cell -> !cell.equals("null"))
                    .map(String::strip)
                    .collect(Collectors.joining(" "))
                    .strip())
        .filter(line -> !line.isEmpty())
        .toList();
  }

  /** Hive lists constraints in the order of their made-up names. */
  @Override
  public String shape(String table) {
    List<String> lines =
        describe(table).lines().filter(line -> !HISTORY.matcher(line).matches()).toList();
    int constraints =
        lines.contains("# Constraints") ? lines.indexOf("# Constraints") : lines.size();
    return Stream.concat(
            lines.stream().limit(constraints), lines.stream().skip(constraints).sorted())
        .collect(Collectors.joining("\n"));
  }

  /**
   * Runs statements in {@code kit_a}, one to a line. One that ends in {@code => TEXT} must print
   * it.
   */
  @Override
  public void run(String script) {
    query("CREATE DATABASE IF NOT EXISTS kit_a");
    query("USE kit_a");
    for (String line : script.strip().lines().toList()) {
      String[] parts = line.split(" => ", 2);
      String printed = String.join("\n", lines(parts[0]));
      if (parts.length > 1) {
        assertThat(printed).as(line).contains(parts[1]);
      }
    }
    query("USE default");
  }

  @Override
  public void close() {}
}
