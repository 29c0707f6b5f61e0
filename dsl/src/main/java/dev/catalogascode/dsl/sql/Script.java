package dev.catalogascode.dsl.sql;

import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.SourceText;
import dev.catalogascode.dsl.syntax.Lexer;
import dev.catalogascode.dsl.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a file into statements as its engine's own client does. */
final class Script {
  private static final Pattern DELIMITER = Pattern.compile("(?i)delimiter[ \\t]+(\\S+)");
  private static final Pattern VERSIONED =
      Pattern.compile("/\\*(?:!|M!(?=\\d* COMPRESSED))(\\d{5,6})?");
  private static final Pattern HINT =
      Pattern.compile("(?:--|#|/\\*)\\s*@(\\w+)\\s*(.*?)\\s*(?:\\*/)?", Pattern.DOTALL);
  private static final List<String> HINT_WORDS = List.of("was", "tags", "owner", "accept");
  private static final Set<String> ON_ROWS = Set.of("insert", "replace");

  private final SourceText source;
  private final String text;
  private final Lexer lexer;
  private final boolean isMysql;
  private final Diagnostics diagnostics;
  private final List<Token> tokens = new ArrayList<>();
  private final List<Statement.Hint> hints = new ArrayList<>();
  private String delimiter = ";";
  private boolean inVersionedComment;
  private int at;

  Script(SourceText source, Dialect dialect, Diagnostics diagnostics) {
    this.isMysql = dialect == Dialect.MYSQL;
    this.source = source;
    this.text = source.text();
    this.lexer = new Lexer(text, dialect.escapes(), source::position);
    this.diagnostics = diagnostics;
  }

  void forEach(Consumer<Statement> reader) {
    int previousEnd = 0;
    while ((at = lexer.skipSpace(at)) < text.length()) {
      if (text.startsWith(delimiter, at)) {
        end(reader);
        at += delimiter.length();
      } else if (!skipsComment() && !(tokens.isEmpty() && changesDelimiter())) {
        String gap = text.substring(previousEnd, at);
        // Comments become spaces, so that a view's text keeps its lines and columns.
        add(gap.isBlank() ? gap : gap.replaceAll("[^\\n]", " "));
        previousEnd = at;
      }
    }
    end(reader);
    hints.forEach(this::stray);
  }

  private void add(String gap) {
    Token token = lexer.read(at, gap);
    int cut = token.kind() == Token.Kind.WORD ? token.raw().indexOf(delimiter) : -1;
    if (cut > 0) {
      // END$$ is a word and a delimiter.
      String word = token.raw().substring(0, cut);
      token = new Token(Token.Kind.WORD, word, word, gap, token.position());
    }
    at += token.raw().length();
    // A dump's rows are skipped, and can be far larger than its definitions.
    if (tokens.isEmpty()
        || !(isMysql ? ON_ROWS : Set.of("insert")).contains(tokens.get(0).keyword())) {
      tokens.add(token);
    }
  }

  private void end(Consumer<Statement> reader) {
    if (tokens.isEmpty()) {
      return;
    }
    tokens.add(new Token(Token.Kind.END, "", "", "", source.position(at)));
    // A comment on the statement's last line is still about it.
    String rest = source.restOfLine(Math.min(text.length(), at + delimiter.length())).strip();
    if (HINT.matcher(rest).matches()) {
      hint(rest, at + delimiter.length(), tokens.get(tokens.size() - 2).position());
      at = at + source.restOfLine(at).length() - delimiter.length();
    }
    reader.accept(new Statement(List.copyOf(tokens), List.copyOf(hints)));
    tokens.clear();
    hints.clear();
  }

  private boolean changesDelimiter() {
    Matcher command = DELIMITER.matcher(text).region(at, text.length());
    if (!isMysql || !command.lookingAt()) {
      return false;
    }
    delimiter = command.group(1);
    at += source.restOfLine(at).length();
    return true;
  }

  private boolean skipsComment() {
    int start = at;
    if ((isMysql && text.startsWith("#", at))
        || (text.startsWith("--", at)
            && (!isMysql || tokens.isEmpty() || lexer.skipSpace(at + 2) > at + 2))) {
      at += source.restOfLine(at).length();
    } else if (inVersionedComment && text.startsWith("*/", at)) {
      inVersionedComment = false;
      at += 2;
    } else if (text.startsWith("/*", at)) {
      blockComment();
    }
    if (at > start) {
      hint(
          text.substring(start, at),
          start,
          tokens.isEmpty() ? null : tokens.get(tokens.size() - 1).position());
    }
    return at > start;
  }

  private void blockComment() {
    Matcher versioned = VERSIONED.matcher(text).region(at, text.length());
    // What is only for MariaDB is a comment, unless ignoring it would change a column. Its dumps
    // start with a line for its client, behind a version that no server has.
    if (isMysql
        && versioned.lookingAt()
        && !String.valueOf(versioned.group(1)).startsWith("99999")) {
      inVersionedComment = true;
      at = versioned.end();
      return;
    }
    int close = text.indexOf("*/", at + 2);
    if (close < 0) {
      throw new BadInput("syntax", source.position(at), "this comment is never closed", "Add */.");
    }
    at = close + 2;
  }

  private void hint(String comment, int offset, @Nullable SourcePosition after) {
    Matcher hint = HINT.matcher(comment);
    if (comment.indexOf('@') < 0 || !hint.matches()) {
      return;
    }
    String word = hint.group(1).toLowerCase(Locale.ROOT);
    if (HINT_WORDS.contains(word)) {
      hints.add(new Statement.Hint(word, hint.group(2), source.position(offset), after));
      return;
    }
    // Other words, such as @author, are ordinary comments.
    Suggestions.closest(word, HINT_WORDS)
        .ifPresent(
            meant ->
                diagnostics.error(
                    "unknown-hint",
                    source.position(offset),
                    "@" + word + " is not a hint",
                    "Did you mean \"@" + meant + "\"?"));
  }

  private void stray(Statement.Hint hint) {
    diagnostics.error(
        "stray-hint",
        hint.position(),
        "no statement follows this hint",
        "Put it above a statement, or after a column.");
  }
}
