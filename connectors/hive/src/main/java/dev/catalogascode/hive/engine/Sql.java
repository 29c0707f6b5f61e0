package dev.catalogascode.hive.engine;

import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.ObjectName;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Hive's spelling of names and text. */
public final class Sql {
  private Sql() {}

  public static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }

  /** Hive trims a name, and replaces variables even between backticks. */
  public static boolean isKeptAsName(String name) {
    return !name.matches("(?s) .*|.* |.*(\\p{Cntrl}|\\$\\{).*");
  }

  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  public static String name(ObjectName name) {
    return name.withinCatalog().stream().map(Sql::name).collect(Collectors.joining("."));
  }

  public static String names(List<String> names) {
    return names.stream().map(Sql::name).collect(Collectors.joining(", ", "(", ")"));
  }

  public static String columns(List<ColumnPath> columns) {
    return names(columns.stream().map(ColumnPath::last).toList());
  }

  /** Hive reads a doubled quote as two texts, and replaces variables even inside one. */
  public static String text(String text) {
    StringBuilder quoted = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\'' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c == '\n' || c == '\t') {
        quoted.append(c == '\n' ? "\\n" : "\\t");
      } else if (c < ' ' || text.startsWith("${", i)) {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('\'').toString();
  }

  public static String pairs(Map<String, String> properties) {
    return new TreeMap<>(properties)
        .entrySet().stream()
            .map(entry -> text(entry.getKey()) + "=" + text(entry.getValue()))
            .collect(Collectors.joining(", ", "(", ")"));
  }

  public static String keys(Collection<String> keys) {
    return keys.stream().sorted().map(Sql::text).collect(Collectors.joining(", ", "(", ")"));
  }

  public static String comment(@Nullable String comment) {
    return comment == null ? "" : " COMMENT " + text(comment);
  }
}
