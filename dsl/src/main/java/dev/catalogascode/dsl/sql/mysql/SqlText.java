package dev.catalogascode.dsl.sql.mysql;

import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.dsl.syntax.Lexer;
import dev.catalogascode.dsl.syntax.Token;
import java.util.function.UnaryOperator;

/** The column names inside an expression that is kept as text. */
final class SqlText {
  private SqlText() {}

  static boolean mentions(Expression.Sql sql, String column) {
    return !rename(sql, path -> path.last().equalsIgnoreCase(column) ? ColumnPath.of("") : path)
        .equals(sql);
  }

  static Expression.Sql rename(Expression.Sql sql, UnaryOperator<ColumnPath> newPath) {
    String text = sql.text();
    SourcePosition nowhere = new SourcePosition("", 1, 1);
    Lexer lexer = new Lexer(text, Lexer.Escapes.MYSQL, offset -> nowhere);
    StringBuilder result = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      int start = lexer.skipSpace(at);
      Token token = lexer.read(start, "");
      result.append(text, at, start);
      at = start + token.raw().length();
      String name =
          token.isName() && !text.startsWith("(", at)
              ? newPath.apply(ColumnPath.of(token.value())).last()
              : token.value();
      result.append(name.equals(token.value()) ? token.raw() : "`" + name.replace("`", "``") + "`");
    }
    return Expression.Sql.of(result.toString());
  }
}
