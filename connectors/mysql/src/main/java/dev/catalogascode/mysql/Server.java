package dev.catalogascode.mysql;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.ObjectName;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What is known about the server. With no connection it is taken for MySQL 8.4, and nothing is
 * refused that another version or MariaDB could hold.
 *
 * @param version such as 80402, or 0 with no connection
 * @param zone the session's present offset
 */
record Server(
    boolean mariadb,
    int version,
    Map<String, String> variables,
    Collations collations,
    ZoneOffset zone) {
  static final Server ASSUMED = new Server(false, 0, Map.of(), Collations.ASSUMED, ZoneOffset.UTC);

  private static final Pattern VERSION = Pattern.compile("(\\d+)\\.(\\d+)\\.(\\d+)");

  static Server read(Database database) {
    Map<String, String> variables = new HashMap<>();
    database
        .rows(
            "SHOW VARIABLES WHERE variable_name IN ('version', 'collation_server',"
                + " 'default_storage_engine', 'lower_case_table_names',"
                + " 'restrict_fk_on_non_standard_key', 'sql_require_primary_key')")
        .forEach(row -> variables.put(row.get(0), row.get(1)));
    String text = variables.getOrDefault("version", "");
    Matcher parts = VERSION.matcher(text);
    boolean mariadb = text.contains("MariaDB");
    int version =
        parts.find()
            ? Integer.parseInt(parts.group(1)) * 10_000
                + Integer.parseInt(parts.group(2)) * 100
                + Integer.parseInt(parts.group(3))
            : 0;
    if (version < (mariadb ? 101_100 : 80_023)) {
      throw new CatalogException(
          "old-server",
          "the server's version is " + text,
          "Use MySQL 8.0.23 or newer, or MariaDB 10.11 or newer.");
    }
    // The mode decides how the server quotes what it prints and how it reads our literals.
    database.execute(
        "SET SESSION sql_mode = '', lock_wait_timeout = 5, "
            + (mariadb
                ? "collation_connection = 'utf8mb4_general_ci'"
                : "information_schema_stats_expiry = 0"));
    List<String> session =
        database
            .rows("SELECT timestampdiff(MINUTE, utc_timestamp(), now()), current_user()")
            .get(0);
    String offset = session.get(0);
    variables.put("account", session.get(1));
    return new Server(
        mariadb,
        version,
        variables,
        Collations.read(database, mariadb),
        ZoneOffset.ofTotalSeconds(Integer.parseInt(offset) * 60));
  }

  boolean isKnown() {
    return version > 0;
  }

  /** Returns whether this is certainly MySQL. */
  boolean isMysql() {
    return isKnown() && !mariadb;
  }

  boolean isOn(String variable) {
    return variables.getOrDefault(variable, "").equalsIgnoreCase("on");
  }

  /** Returns the connected account, as {@code USER@HOST}. */
  String account() {
    return variables.getOrDefault("account", "");
  }

  String collation() {
    return Collations.spelling(variables.getOrDefault("collation_server", "utf8mb4_0900_ai_ci"));
  }

  String engine() {
    return variables.getOrDefault("default_storage_engine", "InnoDB");
  }

  /** Returns whether REFERENCES inside a column's definition makes a foreign key. */
  boolean honoursInlineReferences() {
    return mariadb || version >= 90_000;
  }

  ObjectName storedName(ObjectName name) {
    if (!variables.getOrDefault("lower_case_table_names", "0").equals("1")) {
      return name;
    }
    return new ObjectName(
        Stream.concat(
                Stream.of(name.catalog()),
                name.withinCatalog().stream().map(part -> part.toLowerCase(Locale.ROOT)))
            .toList());
  }
}
