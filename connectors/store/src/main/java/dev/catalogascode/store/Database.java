package dev.catalogascode.store;

import dev.catalogascode.core.diagnostic.CatalogException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The store's SQLite file and its tables. */
final class Database implements AutoCloseable {
  static final int FORMAT_VERSION = 2;

  /** Format 2 added this table, and changed nothing else. */
  private static final String SHELVES =
      "CREATE TABLE shelved (shelf TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, members"
          + " TEXT NOT NULL, PRIMARY KEY (shelf, kind, name))";

  private static final List<String> TABLES =
      List.of(
          "CREATE TABLE applied (kind TEXT NOT NULL, name TEXT NOT NULL, role TEXT NOT NULL,"
              + " members TEXT NOT NULL, spent_drops TEXT NOT NULL, PRIMARY KEY (kind, name))",
          "CREATE TABLE runs (run INTEGER PRIMARY KEY, started_by TEXT NOT NULL, started_at TEXT"
              + " NOT NULL, ended_at TEXT, outcome TEXT NOT NULL)",
          "CREATE TABLE steps (run INTEGER NOT NULL, number INTEGER NOT NULL, kind TEXT NOT NULL,"
              + " name TEXT NOT NULL, summary TEXT NOT NULL, started_at TEXT NOT NULL, ended_at"
              + " TEXT, outcome TEXT NOT NULL, PRIMARY KEY (run, number))");

  private final Connection connection;

  /** Reads one row. */
  interface Row<T> {
    T read(ResultSet row) throws SQLException;
  }

  Database(Path file, boolean create) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setBusyTimeout(10_000);
    if (!create) {
      // Not read-only: a reader has to roll back what a killed apply left half written.
      config.resetOpenMode(SQLiteOpenMode.CREATE);
    }
    connection = config.createConnection("jdbc:sqlite:" + file.toUri());
    connection.setAutoCommit(false);
  }

  /** Returns the format that the file has, which is 0 until the tables are there. */
  int version() throws SQLException {
    int version = query("PRAGMA user_version", row -> row.getInt(1)).get(0);
    if (version > FORMAT_VERSION) {
      throw new CatalogException(
          "unknown-version",
          "the store has format " + version + ", and this tool reads up to " + FORMAT_VERSION,
          "Upgrade the tool.");
    }
    return version;
  }

  void initialise() throws SQLException {
    int version = version();
    if (version < FORMAT_VERSION) {
      for (String table : version == 0 ? TABLES : List.<String>of()) {
        execute(table);
      }
      execute(SHELVES);
      execute("PRAGMA user_version = " + FORMAT_VERSION);
    }
  }

  void execute(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  <T> List<T> query(String sql, Row<T> reader) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(sql)) {
      List<T> all = new ArrayList<>();
      while (rows.next()) {
        all.add(reader.read(rows));
      }
      return all;
    }
  }

  void commit() throws SQLException {
    connection.commit();
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
