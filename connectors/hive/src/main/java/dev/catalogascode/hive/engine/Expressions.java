package dev.catalogascode.hive.engine;

import dev.catalogascode.core.model.Expression;
import java.util.List;
import java.util.regex.Pattern;

/** SQL that is kept as text. Hive stores it with backticks around the names. */
public final class Expressions {
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)'(?:[^'\\\\]++|\\\\.)*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"|`(?:[^`]|``)++`|\\w+|\\S");

  private Expressions() {}

  public static Expression.Sql of(String text) {
    return new Expression.Sql(text, String.join(" ", words(text)));
  }

  public static boolean mentions(Expression.Sql sql, String column) {
    return words(sql.text()).contains(column);
  }

  private static List<String> words(String text) {
    return TOKEN.matcher(text).results().map(found -> plain(found.group())).toList();
  }

  private static String plain(String token) {
    if (token.length() > 1 && token.startsWith("`")) {
      return Sql.lower(token.substring(1, token.length() - 1).replace("``", "`"));
    }
    return token.startsWith("'") || token.startsWith("\"") ? token : Sql.lower(token);
  }
}
