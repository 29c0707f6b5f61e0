package dev.catalogascode.hive.client;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.connector.ConnectionKeys;
import dev.catalogascode.core.connector.Failures;
import dev.catalogascode.core.connector.Timeouts;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Spelling;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hive.jdbc.HiveDriver;

/** HiveServer2, through JDBC. */
public final class Server {
  private static final List<String> KEYS =
      List.of("url", "user", "password", "metastore", Timeouts.KEY);
  private static final int PROBE_SECONDS = 120;
  private static final Pattern URL_PARTS =
      Pattern.compile("(?s)jdbc:hive2://([^/;?#]+)/?([^?#]*)(.*)");

  private final Map<String, String> settings;

  private final Pool<Connection> plain = new Pool<>(this::open, Server::closeQuietly);
  private final Pool<Connection> json = new Pool<>(this::openForJson, Server::closeQuietly);
  private final Map<String, String> known = new HashMap<>();

  private interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  public Server(Map<String, String> settings) {
    ConnectionKeys.check(
        "Hive",
        settings.keySet(),
        KEYS,
        "Its keys are " + Spelling.list(KEYS) + ". The driver's settings go into the url.");
    if (!settings.getOrDefault("url", "").startsWith("jdbc:hive2://")) {
      throw ConnectionKeys.bad(
          "the connection needs a url that starts with jdbc:hive2://",
          "Write url: jdbc:hive2://HOST:10000.");
    }
    this.settings = settings;
  }

  private Connection open() {
    Properties login = new Properties();
    Stream.of("user", "password")
        .filter(settings::containsKey)
        .forEach(key -> login.put(key, settings.get(key)));
    Matcher url = URL_PARTS.matcher(requireNonNull(settings.get("url")));
    if (!url.matches()) {
      throw ConnectionKeys.bad("the url names no host", "Write url: jdbc:hive2://HOST:10000.");
    }
    // Without it, a server that goes silent later would be waited for without end.
    String limit =
        url.group(2).contains("socketTimeout=")
            ? ""
            : ";socketTimeout=" + Duration.ofMinutes(10).toMillis();
    String full =
        "jdbc:hive2://"
            + url.group(1)
            + "/"
            + url.group(2).replaceFirst(";$", "")
            + limit
            + url.group(3);
    return Timeouts.connect(
        "HiveServer2 at " + url.group(1).replaceFirst(".*@", ""),
        settings,
        () -> {
          try {
            return new HiveDriver().connect(full, login);
          } catch (SQLException e) {
            // The driver's message repeats the URL, with any secret in it.
            throw new SQLException(
                Failures.line(e)
                    .replaceAll("(with JDBC Uri: )?jdbc:hive2://\\S*", "")
                    .replace(" : ", ": ")
                    .replace("  ", ": "));
          }
        });
  }

  private Connection openForJson() {
    Connection connection = open();
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET hive.ddl.output.format=json");
      return connection;
    } catch (SQLException e) {
      closeQuietly(connection);
      throw new CatalogException(
          "engine-error",
          "cannot read metadata as JSON: " + e.getMessage(),
          "Give the connection a metastore, or add hive.ddl.output.format to the server's"
              + " hive.security.authorization.sqlstd.confwhitelist.append.",
          e);
    }
  }

  private static void closeQuietly(Connection connection) {
    try {
      connection.close();
    } catch (SQLException alreadyLost) {
      // The server ends the session when it sees the socket close.
      return;
    }
  }

  /** Returns the first column of every row. */
  public List<String> lines(String sql) {
    return use(plain, connection -> firstColumn(connection, sql));
  }

  String json(String sql) {
    return use(json, connection -> String.join("", firstColumn(connection, sql)));
  }

  /** Returns the value of one of the server's settings, which is empty if it does not tell. */
  public String setting(String name) {
    return known.computeIfAbsent(
        name, key -> String.join("", lines("SET " + key)).replaceFirst("(?s)[^=]*=?", ""));
  }

  /** Returns the foreign keys that reference a table. */
  public Set<Map.Entry<ObjectName, String>> keysOn(ObjectName parent) {
    return use(
        plain,
        connection -> {
          Set<Map.Entry<ObjectName, String>> keys = new LinkedHashSet<>();
          try (ResultSet rows =
              connection
                  .getMetaData()
                  .getCrossReference(
                      null, parent.parent().last(), parent.last(), null, null, null)) {
            while (rows.next()) {
              keys.add(
                  Map.entry(
                      ObjectName.of(
                          parent.catalog(),
                          rows.getString("FKTABLE_SCHEM"),
                          rows.getString("FKTABLE_NAME")),
                      rows.getString("FK_NAME")));
            }
          }
          return keys;
        });
  }

  private static List<String> firstColumn(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(PROBE_SECONDS);
      List<String> lines = new ArrayList<>();
      try (ResultSet rows = statement.executeQuery(sql)) {
        while (rows.next()) {
          lines.add(rows.getString(1));
        }
      }
      return lines;
    }
  }

  private static <T> T use(Pool<Connection> pool, Work<T> work) {
    return pool.use(
        connection -> {
          try {
            return work.on(connection);
          } catch (SQLException e) {
            throw new CatalogException(
                "engine-error",
                "Hive says: " + message(e),
                "Check your rights, then run the command again.",
                e);
          }
        });
  }

  /** Lends a connection, which is closed if the work fails. */
  public void withConnection(Consumer<Connection> work) {
    plain.use(
        connection -> {
          work.accept(connection);
          return connection;
        });
  }

  /** Returns a failure without the words that Hive puts before every one. */
  public static String message(SQLException e) {
    return Failures.line(e)
        .replaceAll(
            "Error while \\w+ statement: FAILED: |Execution Error, return code \\d+ from \\S+ ",
            "");
  }

  public void close() {
    plain.close();
    json.close();
  }
}
