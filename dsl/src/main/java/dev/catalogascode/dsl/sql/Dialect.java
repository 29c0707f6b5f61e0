package dev.catalogascode.dsl.sql;

import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.SourceText;
import dev.catalogascode.dsl.syntax.Lexer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The language of an SQL file. */
public enum Dialect {
  MYSQL("MySQL", Lexer.Escapes.MYSQL),
  HIVE("Hive", Lexer.Escapes.HIVE),
  SPARK("Spark", Lexer.Escapes.SPARK),
  FLINK("Flink", Lexer.Escapes.NONE);

  /** The fix for syntax that is not of the dialect in which a file is read. */
  public static final String ASK =
      "Give the source a dialect in catalog.yaml: flink, spark or hive. Rewrite Trino's or"
          + " Athena's DDL in one of them.";

  private static final Pattern NOT_SYNTAX =
      Pattern.compile("(?s)--[^\\n]*|/\\*.*?\\*/|'[^']*+'|\"[^\"]*+\"|`[^`]*+`");
  private static final Pattern ONLY_SPARK =
      Pattern.compile("(?i)\\bTBLPROPERTIES\\b|\\bUSING\\s+(iceberg|paimon|tablestore)\\b");
  private static final Pattern ONLY_FLINK =
      Pattern.compile(
          "(?i)\\b(WITH|SET)\\s*\\(\\s*'[^']*+'\\s*=|\\bRESET\\s*\\(\\s*'|\\b(ROW|MULTISET)\\s*<"
              + "|\\bTIMESTAMP_LTZ\\s*\\(|\\bWATERMARK\\s+FOR\\b"
              + "|\\bDISTRIBUTED\\s+(INTO\\b|BY\\s*(HASH\\s*)?\\()");

  /** Flink has these and Spark has not, but so has Hive, Trino, Athena or Databricks. */
  private static final Pattern NOT_SPARK =
      Pattern.compile(
          "(?i)\\bNOT\\s+ENFORCED\\b|\\bTIMESTAMP\\s*\\(\\s*\\d\\s*\\)|\\b(CREATE|USE)\\s+CATALOG\\b");

  /** What those others mean something else by: two types, an escape, and a view's query. */
  private static final Pattern DIFFERS =
      Pattern.compile(
          "(?i)\\b(TIMESTAMP|BINARY)\\b(?!\\s*[(']|\\s+WITH(OUT)?\\s+(LOCAL|TIME)\\b)|\\\\|\\bVIEW\\b");

  private final String title;
  private final Lexer.Escapes escapes;

  Dialect(String title, Lexer.Escapes escapes) {
    this.title = title;
    this.escapes = escapes;
  }

  /** Returns the dialect of a file in a catalog of that provider, if the provider has one. */
  public static Optional<Dialect> of(String provider, SourceText text) {
    return Optional.ofNullable(
        switch (provider) {
          case "mysql" -> MYSQL;
          case "hive" -> HIVE;
          case "iceberg", "paimon" -> sparkOrFlink(text);
          default -> null;
        });
  }

  private static Dialect sparkOrFlink(SourceText text) {
    // A comment that is never closed would be searched again from each /* in it.
    String syntax = NOT_SYNTAX.matcher(text.text() + " */").replaceAll(Dialect::blank);
    if (ONLY_SPARK.matcher(syntax).find()) {
      return SPARK;
    } else if (ONLY_FLINK.matcher(syntax).find()) {
      return FLINK;
    }
    Matcher sign = NOT_SPARK.matcher(syntax);
    if (!sign.find()) {
      return SPARK;
    }
    Matcher doubt = DIFFERS.matcher(syntax);
    if (doubt.find()) {
      throw new BadInput(
          "ambiguous-dialect",
          text.position(doubt.start()),
          "the dialects that have "
              + sign.group().replaceAll("\\s+", " ")
              + " differ on "
              + doubt.group()
              + ", and nothing says which this file is in",
          ASK);
    }
    return FLINK;
  }

  /** Keeps the length, so that what follows keeps its position, and a text's backslashes. */
  private static String blank(MatchResult found) {
    String text = found.group();
    char[] blanked = " ".repeat(text.length()).toCharArray();
    for (int i = 0; text.startsWith("'") && i < blanked.length; i++) {
      if (text.charAt(i) == '\'' || text.charAt(i) == '\\') {
        blanked[i] = text.charAt(i);
      }
    }
    return Matcher.quoteReplacement(new String(blanked));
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
