package dev.catalogascode.dsl.syntax;

import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.Limit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts text into tokens. */
public final class Lexer {
  private static final Pattern NUMBER =
      Pattern.compile(
          "[xX]'\\p{XDigit}*'|[bB]'[01]*'|0x\\p{XDigit}+|0b[01]+|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}\\n]{0,200}+}");
  private static final Pattern HIVE_ESCAPE = Pattern.compile("u\\p{XDigit}{4}|[01][0-7][0-7]");

  /** How a text in quotes writes special characters. */
  public enum Escapes {
    /** A doubled quote is one, and a backslash is only a backslash. */
    NONE,
    /** A doubled quote is one, and a backslash escapes. */
    MYSQL,
    /**
     * A backslash escapes, also with an octal or Unicode number. A doubled quote ends one text and
     * starts the next.
     */
    HIVE,
    /** As in Hive, but a doubled quote is one. */
    SPARK
  }

  private final String text;
  private final Escapes escapes;
  private final IntFunction<SourcePosition> positions;

  public Lexer(String text, Escapes escapes, IntFunction<SourcePosition> positions) {
    this.text = text;
    this.escapes = escapes;
    this.positions = positions;
  }

  /** Returns the tokens of a YAML short form, which has no comments. */
  static List<Token> line(String text, IntFunction<SourcePosition> positions) {
    Lexer lexer = new Lexer(text, Escapes.NONE, positions);
    List<Token> tokens = new ArrayList<>();
    int at = 0;
    Token token;
    do {
      int start = lexer.skipSpace(at);
      token = lexer.read(start, lexer.between(at, start));
      Limit.TOKENS.check(tokens.size(), token.position());
      tokens.add(token);
      at = start + token.raw().length();
    } while (token.kind() != Token.Kind.END);
    return tokens;
  }

  public int skipSpace(int from) {
    int at = from;
    while (at < text.length() && isSpace(text.charAt(at))) {
      at++;
    }
    return at;
  }

  /** Returns the text between two tokens, which is nearly always nothing or one space. */
  public String between(int end, int start) {
    return start == end + 1 && text.charAt(end) == ' ' ? " " : text.substring(end, start);
  }

  /** Reads the token that starts at the offset. */
  public Token read(int start, String gap) {
    SourcePosition position = positions.apply(start);
    if (start >= text.length()) {
      return new Token(Token.Kind.END, "", "", gap, position);
    }
    char first = text.charAt(start);
    if (first == '\'' || first == '"' || first == '`') {
      return quoted(start, gap, position);
    }
    int end = wordEnd(start);
    Token.Kind kind = end > start ? Token.Kind.WORD : Token.Kind.SYMBOL;
    int numberEnd = mayStartNumber(start) ? matchEnd(NUMBER, start) : -1;
    if (numberEnd >= end) {
      kind = Token.Kind.NUMBER;
      end = numberEnd;
    }
    String raw = text.substring(start, Math.max(end, start + 1));
    return new Token(kind, raw, raw, gap, position);
  }

  private boolean mayStartNumber(int at) {
    char c = text.charAt(at);
    if (c == '.') {
      return at == 0 || !(isWordPart(text.charAt(at - 1)) || text.charAt(at - 1) == '`');
    }
    return (c >= '0' && c <= '9') || text.startsWith("'", at + 1);
  }

  private int wordEnd(int start) {
    int at = start;
    while (at < text.length() && isWordPart(text.charAt(at))) {
      boolean mayBeVariable = text.charAt(at) == '$' && text.startsWith("{", at + 1);
      at = mayBeVariable ? Math.max(at + 1, matchEnd(VARIABLE, at)) : at + 1;
    }
    return at;
  }

  /** Returns where a pattern ends that starts at the offset, or -1 if it does not start there. */
  private int matchEnd(Pattern pattern, int start) {
    Matcher matcher = pattern.matcher(text).region(start, text.length());
    return matcher.lookingAt() ? matcher.end() : -1;
  }

  private Token quoted(int start, String gap, SourcePosition position) {
    char quote = text.charAt(start);

    int at = start + 1;
    while (at < text.length() && text.charAt(at) != quote && text.charAt(at) != '\\') {
      at++;
    }
    StringBuilder value = new StringBuilder(text.substring(start + 1, at));
    while (at < text.length()) {
      char c = text.charAt(at++);
      if (c == '\\' && escapes != Escapes.NONE && quote != '`' && at < text.length()) {
        Matcher code = HIVE_ESCAPE.matcher(text).region(at, text.length());
        if (escapes != Escapes.MYSQL && code.lookingAt()) {
          value.append(
              (char)
                  Integer.parseInt(code.group().replace("u", ""), text.charAt(at) == 'u' ? 16 : 8));
          at = code.end();
        } else {
          value.append(unescaped(text.charAt(at++)));
        }
      } else if (c != quote) {
        value.append(c);
      } else if (at < text.length()
          && text.charAt(at) == quote
          && (escapes != Escapes.HIVE || quote == '`')) {
        value.append(text.charAt(at++));
      } else {
        Token.Kind kind = quote == '`' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING;
        return new Token(kind, value.toString(), text.substring(start, at), gap, position);
      }
    }
    throw unclosed(quote, position);
  }

  /** Reports a quote with no partner. */
  public BadInput unclosed(char quote, SourcePosition position) {
    return new BadInput(
        "syntax",
        position,
        "this " + quote + " is never closed",
        "Close it, and write "
            + (escapes == Escapes.HIVE && quote != '`' ? '\\' : quote)
            + quote
            + " for one inside the text."
            + (escapes != Escapes.NONE
                ? ""
                : " YAML ends a value at \" #\" unless the whole value is in double quotes."));
  }

  private static String unescaped(char c) {
    return switch (c) {
      case '0' -> "\0";
      case 'b' -> "\b";
      case 'n' -> "\n";
      case 'r' -> "\r";
      case 't' -> "\t";
      case 'Z' -> "\u001a";
      case '%', '_' -> "\\" + c;
      default -> String.valueOf(c);
    };
  }

  private static boolean isSpace(char c) {
    boolean visibleAscii = c > ' ' && c < 127;
    return !visibleAscii
        && (Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF');
  }

  private static boolean isWordPart(char c) {
    if (c <= 127) {
      return (c >= 'a' && c <= 'z')
          || (c >= 'A' && c <= 'Z')
          || (c >= '0' && c <= '9')
          || c == '_'
          || c == '$';
    }
    boolean curlyQuote = c >= '‘' && c <= '‟';
    return !isSpace(c) && !curlyQuote;
  }
}
