package dev.catalogascode.dsl.source;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.project.ConnectionSpec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Replaces {@code ${name}}. */
public final class Variables {
  private final Set<String> names;
  private final Function<String, String> values;

  /** Takes a function, so that a value is only worked out when it is used. */
  public Variables(Set<String> names, Function<String, String> values) {
    this.names = names;
    this.values = values;
  }

  public static Variables of(Map<String, String> values) {
    return new Variables(values.keySet(), name -> requireNonNull(values.get(name)));
  }

  /** Returns these variables and more, which win. */
  public Variables with(Map<String, String> more) {
    if (more.isEmpty()) {
      return this;
    }
    Set<String> all = new HashSet<>(names);
    all.addAll(more.keySet());
    return new Variables(all, name -> more.containsKey(name) ? more.get(name) : values.apply(name));
  }

  /** Replaces the variables of plain text. */
  public String expand(String text, SourcePosition position) {
    return expand(text, position, false);
  }

  /** Replaces the variables of a line of syntax, so that no value can end a quoted text. */
  public String expandSyntax(String text, SourcePosition position) {
    return expand(text, position, true);
  }

  private String expand(String text, SourcePosition position, boolean syntax) {
    if (!text.contains("${")) {
      return text;
    }
    StringBuilder result = new StringBuilder();
    for (ConnectionSpec.Piece piece : pieces(text, position, syntax)) {
      if (piece.source() != ConnectionSpec.Source.TEXT) {
        throw new BadInput(
            "misplaced-secret",
            position,
            "${env:...} and ${file:...} are allowed only in connections",
            "Use a variable, and give it a value with --var NAME=VALUE.");
      }
      result.append(piece.text());
    }
    return result.toString();
  }

  /** Replaces the variables of a connection setting, and keeps its secrets as references. */
  public List<ConnectionSpec.Piece> pieces(String text, SourcePosition position) {
    return pieces(text, position, false);
  }

  private List<ConnectionSpec.Piece> pieces(String text, SourcePosition position, boolean syntax) {
    List<ConnectionSpec.Piece> pieces = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    String quote = "";
    int at = 0;
    long added = 0;
    while (at < text.length()) {
      if (text.startsWith("$${", at)) {
        plain.append("${");
        at += 3;
      } else if (text.startsWith("${", at)) {
        String name = reference(text, at, position);
        if (name.startsWith("env:") || name.startsWith("file:")) {
          pieces.add(new ConnectionSpec.Piece(ConnectionSpec.Source.TEXT, plain.toString()));
          plain.setLength(0);
          pieces.add(secret(name));
        } else {
          String value = value(name, position);
          added += value.length();
          Limit.VARIABLE.check(added, position);
          plain.append(value.replace(quote, quote + quote));
        }
        at += name.length() + 3;
      } else {
        char c = text.charAt(at++);
        quote = syntax ? quoteAfter(quote, c) : "";
        plain.append(c);
      }
    }
    pieces.add(new ConnectionSpec.Piece(ConnectionSpec.Source.TEXT, plain.toString()));
    return pieces;
  }

  private static String quoteAfter(String open, char c) {
    if (open.isEmpty()) {
      return "'\"`".indexOf(c) >= 0 ? String.valueOf(c) : "";
    }
    return open.charAt(0) == c ? "" : open;
  }

  private static ConnectionSpec.Piece secret(String name) {
    return new ConnectionSpec.Piece(
        name.startsWith("env:") ? ConnectionSpec.Source.ENV : ConnectionSpec.Source.FILE,
        name.substring(name.indexOf(':') + 1));
  }

  private static String reference(String text, int at, SourcePosition position) {
    int end = text.indexOf('}', at);
    if (end < 0) {
      throw new BadInput(
          "bad-variable",
          position,
          "\"${\" is never closed",
          "Add the }, or write $${ for a literal ${.");
    }
    return text.substring(at + 2, end);
  }

  private String value(String name, SourcePosition position) {
    if (!names.contains(name)) {
      throw new BadInput(
          "undefined-variable",
          position,
          "the variable \"" + name + "\" is not defined",
          Suggestions.didYouMean(
              name,
              names,
              "Define it under variables in catalog.yaml or with --var, or write $${ for a literal"
                  + " ${."));
    }
    return values.apply(name);
  }
}
