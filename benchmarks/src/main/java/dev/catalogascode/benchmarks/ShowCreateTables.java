package dev.catalogascode.benchmarks;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** What a script does to read Hive's definitions: one statement for each table. */
public final class ShowCreateTables {
  private ShowCreateTables() {}

  /** Takes a JDBC URL. */
  public static void main(String[] arguments) throws SQLException {
    int lines = 0;
    try (Connection connection = DriverManager.getConnection(arguments[0]);
        Statement statement = connection.createStatement()) {
      for (int i = 0; i < HiveBenchmark.TABLES; i++) {
        try (ResultSet rows = statement.executeQuery("SHOW CREATE TABLE bench.t" + i)) {
          while (rows.next()) {
            lines++;
          }
        }
      }
    }
    System.out.println(lines + " lines");
  }
}
