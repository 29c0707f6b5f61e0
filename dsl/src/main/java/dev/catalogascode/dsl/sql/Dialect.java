package dev.catalogascode.dsl.sql;

import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.dsl.syntax.Lexer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** The language of an SQL file. */
public enum Dialect {
  MYSQL("MySQL", Lexer.Escapes.MYSQL),
  HIVE("Hive", Lexer.Escapes.HIVE),
  SPARK("Spark", Lexer.Escapes.SPARK),
  FLINK("Flink", Lexer.Escapes.NONE);

  private static final Pattern NOT_SYNTAX =
      Pattern.compile("(?s)--[^\\n]*|/\\*.*?\\*/|'[^']*+'|`[^`]*+`");
  private static final Pattern ONLY_SPARK =
      Pattern.compile("(?i)\\bTBLPROPERTIES\\b|\\bUSING\\s+(iceberg|paimon|tablestore)\\b");
  private static final Pattern ONLY_FLINK =
      Pattern.compile(
          "(?i)\\b(WITH|SET|RESET)\\s*\\(\\s*'|\\bNOT\\s+ENFORCED\\b|\\b(ROW|MULTISET)\\s*<|\\bTIMESTAMP(_LTZ)?\\s*\\(\\s*\\d\\s*\\)"
              + "|\\bWATERMARK\\s+FOR\\b|\\b(CREATE|USE)\\s+CATALOG\\b|\\b(INTO\\s+\\d+|DISTRIBUTED\\s+BY\\s*(HASH\\s*)?\\([^)]*\\)\\s*INTO\\s+\\d+)\\s+BUCKETS\\s+WITH\\b");

  private final String title;
  private final Lexer.Escapes escapes;

  Dialect(String title, Lexer.Escapes escapes) {
    this.title = title;
    this.escapes = escapes;
  }

  /** Returns the dialect of a file in a catalog of that provider, if the provider has one. */
  public static Optional<Dialect> of(String provider, String text) {
    return Optional.ofNullable(
        switch (provider) {
          case "mysql" -> MYSQL;
          case "hive" -> HIVE;
          case "iceberg", "paimon" -> isFlink(text) ? FLINK : SPARK;
          default -> null;
        });
  }

  private static boolean isFlink(String text) {
    String syntax =
        NOT_SYNTAX.matcher(text).replaceAll(found -> found.group().startsWith("'") ? "''" : " ");
    return ONLY_FLINK.matcher(syntax).find() && !ONLY_SPARK.matcher(syntax).find();
  }

  public String title() {
    return title;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  Lexer.Escapes escapes() {
    return escapes;
  }

  /** Returns a text as a literal of this dialect. */
  String quoted(String text) {
    return switch (escapes) {
      case NONE -> Spelling.quoted(text);
      case MYSQL -> Spelling.quoted(text.replace("\\", "\\\\"));
      case HIVE, SPARK -> "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
    };
  }
}
