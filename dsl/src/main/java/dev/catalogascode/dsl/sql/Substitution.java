package dev.catalogascode.dsl.sql;

import dev.catalogascode.dsl.source.Encoding;
import dev.catalogascode.dsl.source.Variables;
import dev.catalogascode.dsl.syntax.Token;

/** Replaces variables inside one token, so that a value can never become syntax. */
public final class Substitution {
  private Substitution() {}

  public static Token apply(Token token, Variables variables, Dialect dialect) {
    if (token.raw().indexOf(Encoding.UNDECODED) >= 0) {
      throw Encoding.undecoded(token.position());
    }
    Encoding.requireWholeCharacters(token.value(), token.position());
    if (!token.value().contains("${")) {
      return token;
    }
    String value = variables.expand(token.value(), token.position());
    if (token.kind() == Token.Kind.STRING) {
      return new Token(token.kind(), value, dialect.quoted(value), token.gap(), token.position());
    }
    if (Variables.holdsReference(value)) {
      throw Variables.misplacedSecret(token.position());
    }
    return token.kind() == Token.Kind.WORD && value.matches("\\d+")
        ? new Token(Token.Kind.NUMBER, value, value, token.gap(), token.position())
        : new Token(
            Token.Kind.QUOTED_NAME,
            value,
            "`" + value.replace("`", "``") + "`",
            token.gap(),
            token.position());
  }
}
