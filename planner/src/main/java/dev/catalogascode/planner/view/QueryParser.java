package dev.catalogascode.planner.view;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.parser.SqlParserUtil;
import org.apache.calcite.sql.parser.babel.SqlBabelParserImpl;
import org.apache.calcite.sql.validate.SqlConformanceEnum;

/** Parses a query in its dialect. Spellings that Calcite lacks are replaced, at the same width. */
final class QueryParser {
  private static final Set<String> BACKTICK_DIALECTS = Set.of("mysql", "spark", "hive", "flink");
  private static final Pattern TOKEN =
      Pattern.compile(
          "--[^\\n"
              + "]*+|#[^\\n"
              + "]*+|/\\*.*?\\*/|`(?:[^`]++|``)*+`|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\""
              + "|\\b_(?:utf8\\w*|latin1|ascii|binary)\\s*(?=')|\\s(?:charset|collate)\\s+\\w+|->>?|&&|==|\\w++",
          Pattern.DOTALL | Pattern.CASE_INSENSITIVE);

  private static final Pattern FREE_WORD =
      Pattern.compile(
          "(?:[.,]\\s*|as\\s+|by\\s+)?(year|month|day|hour|minute|second|date|time|timestamp|value|returns|user|language|rank|position|member|period|result|count|start|end|system|method|module|filter|at)\\b(?!\\s*[('])",
          Pattern.CASE_INSENSITIVE);

  private final String dialect;
  private final String text;
  private boolean exact = true;

  QueryParser(String sql, String dialect) {
    this.dialect = dialect;
    String query = sql.stripTrailing().replaceFirst(";$", "");
    this.text =
        BACKTICK_DIALECTS.contains(dialect)
            ? TOKEN
                .matcher(query)
                .replaceAll(found -> Matcher.quoteReplacement(standard(found.group())))
            : query;
  }

  /** Returns whether what Calcite sees means exactly what was written. */
  boolean isExact() {
    return exact;
  }

  /** Returns a new tree, since validating one changes it. */
  SqlNode parse() throws SqlParseException {
    SqlParser.Config config =
        SqlParser.config()
            .withQuoting(
                BACKTICK_DIALECTS.contains(dialect) ? Quoting.BACK_TICK : Quoting.DOUBLE_QUOTE)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withCaseSensitive(false)
            .withIdentifierMaxLength(Short.MAX_VALUE)
            .withConformance(SqlConformanceEnum.BABEL);
    String query = text;
    while (true) {
      try {
        return SqlParser.create(query, config.withParserFactory(SqlBabelParserImpl.FACTORY))
            .parseQuery();
      } catch (SqlParseException e) {
        // Babel frees some reserved words and takes others, so the strict grammar gets a turn.
        try {
          return SqlParser.create(query, config).parseQuery();
        } catch (SqlParseException strict) {
          query = withNameQuoted(query, strict).orElseThrow(() -> strict);
        }
      }
    }
  }

  /** Quotes the word that the parser stopped at, if engines take it as a name. */
  private Optional<String> withNameQuoted(String query, SqlParseException failure) {
    if (failure.getPos() == null) {
      return Optional.empty();
    }
    int at =
        SqlParserUtil.lineColToIndex(
            query, failure.getPos().getLineNum(), failure.getPos().getColumnNum());
    Matcher word =
        FREE_WORD.matcher(query).region(Math.max(0, Math.min(at, query.length())), query.length());
    String quote = BACKTICK_DIALECTS.contains(dialect) ? "`" : "\"";
    return word.lookingAt()
        ? Optional.of(
            query.substring(0, word.start(1))
                + quote
                + word.group(1)
                + quote
                + query.substring(word.end()))
        : Optional.empty();
  }

  private String standard(String token) {
    String word = token.toLowerCase(Locale.ROOT);
    if (token.startsWith("'") || token.startsWith("\"")) {
      String inside = token.substring(1, token.length() - 1);
      exact &=
          inside.indexOf('\\') < 0 && (token.startsWith("'") || !inside.matches("(?s).*['\"].*"));
      return "'"
          + (token.startsWith("'")
              ? inside.replace("\\\\", "__").replace("\\'", "''")
              : inside.replace('\'', '_'))
          + "'";
    }
    if (token.startsWith("#")
        || word.matches("_(utf8\\w*|latin1|ascii|binary)\\s*|(?s)\\s(charset|collate).*")) {
      exact &= token.startsWith("#") || word.matches("_utf8.*\\s*|\\scharset\\s+utf8mb4");
      return token.replaceAll("[^\\n]", " ");
    }
    String replacement =
        switch (word) {
          case "div" -> " / ";
          // Elsewhere an arrow is a lambda's.
          case "->", "->>" ->
              dialect.equals("mysql") ? "||" + " ".repeat(token.length() - 2) : token;
          case "regexp" -> "rlike ";
          case "&&" -> "and";
          case "==" -> "= ";
          case "straight_join" -> "         join";
          default -> token;
        };
    exact &= replacement.equals(token) && !word.startsWith("/*!");
    return replacement;
  }
}
