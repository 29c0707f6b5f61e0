package dev.catalogascode.mysql.engine;

import dev.catalogascode.core.model.ObjectName;
import java.time.ZoneOffset;
import java.util.Map;

/**
 * What is known about the server. With no connection it is taken for MySQL 8.4, and nothing is
 * refused that another version or MariaDB could hold.
 *
 * @param version such as 80402, or 0 with no connection
 * @param zone the session's present offset
 */
public record Server(
    boolean mariadb,
    int version,
    Map<String, String> variables,
    Collations collations,
    ZoneOffset zone) {
  public static final Server ASSUMED =
      new Server(false, 0, Map.of(), Collations.ASSUMED, ZoneOffset.UTC);

  public boolean isKnown() {
    return version > 0;
  }

  /** Returns whether this is certainly MySQL. */
  public boolean isMysql() {
    return isKnown() && !mariadb;
  }

  public boolean isOn(String variable) {
    return variables.getOrDefault(variable, "").equalsIgnoreCase("on");
  }

  /** Returns the connected account, as {@code USER@HOST}. */
  public String account() {
    return variables.getOrDefault("account", "");
  }

  public String collation() {
    return Collations.spelling(variables.getOrDefault("collation_server", "utf8mb4_0900_ai_ci"));
  }

  public String engine() {
    return variables.getOrDefault("default_storage_engine", "InnoDB");
  }

  /** Returns whether REFERENCES inside a column's definition makes a foreign key. */
  public boolean honoursInlineReferences() {
    return mariadb || version >= 90_000;
  }

  public ObjectName storedName(ObjectName name) {
    return variables.getOrDefault("lower_case_table_names", "0").equals("1")
        ? name.inLowerCase()
        : name;
  }
}
