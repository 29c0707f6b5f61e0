package dev.catalogascode.mysql.expression;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tokens of an expression or a query. */
public final class Words {
  private static final Pattern TOKEN =
      Pattern.compile(
          "--\\s[^\\n"
              + "]*+|#[^\\n"
              + "]*+|/\\*.*?\\*/|[xXbB]'[^']*+'|'(?:[^'\\\\]++|\\\\.|'')*+'|\"(?:[^\"\\\\]++|\\\\.|\"\")*+\"|`(?:[^`]++|``)*+`"
              + "|(?:\\d++\\.?\\d*+|(?<![\\w`])\\.\\d++)(?:[eE][-+]?\\d++)?(?![\\w$])|[\\w$\\P{ASCII}]++|->>|<=>|->|<=|>=|<>|!=|<<|>>|&&|\\|\\||\\S",
          Pattern.DOTALL);

  private Words() {}

  /** Returns the tokens as they are written, without comments. */
  public static List<String> of(String sql) {
    return TOKEN
        .matcher(sql)
        .results()
        .map(found -> found.group())
        .filter(word -> !isComment(word))
        .toList();
  }

  /** Returns the text with each token replaced, and its comments and spacing as they are. */
  public static String replace(String sql, UnaryOperator<String> replacement) {
    return TOKEN
        .matcher(sql)
        .replaceAll(found -> Matcher.quoteReplacement(replacement.apply(found.group())));
  }

  public static boolean isComment(String word) {
    return word.startsWith("--") || word.startsWith("#") || word.startsWith("/*");
  }

  public static boolean isString(String word) {
    return word.length() > 1 && (word.startsWith("'") || word.startsWith("\""));
  }

  /** Returns a name without its backticks, or the text of a string. */
  public static String unquote(String word) {
    if (word.length() > 1 && word.startsWith("`")) {
      return word.substring(1, word.length() - 1).replace("``", "`");
    }
    if (!isString(word)) {
      return word;
    }
    StringBuilder text = new StringBuilder();
    int at = 1;
    while (at < word.length() - 1) {
      char c = word.charAt(at++);
      if (c == '\\') {
        char escaped = word.charAt(at++);
        int known = "0bnrtZ".indexOf(escaped);
        text.append(escaped == '%' || escaped == '_' ? "\\" : "")
            .append(known < 0 ? escaped : "\0\b\n\r\t\032".charAt(known));
      } else {
        text.append(c);
        at += c == word.charAt(0) ? 1 : 0;
      }
    }
    return text.toString();
  }
}
