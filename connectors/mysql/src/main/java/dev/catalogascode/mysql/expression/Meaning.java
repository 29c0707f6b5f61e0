package dev.catalogascode.mysql.expression;

import dev.catalogascode.core.model.Expression;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What can be told about an expression without a server. */
public final class Meaning {
  private static final long DAYS_BEFORE_1970 = 719_528;
  private static final long SECONDS_PER_DAY = 86_400;

  private Meaning() {}

  /** Returns the SQL with a meaning that its other spellings share. */
  public static Expression.Sql of(String sql) {
    return new Expression.Sql(
        sql, Parser.parse(sql).map(Term::toString).orElseGet(() -> Words.of(sql).toString()));
  }

  /** Returns the columns that it names, in lower case, if it can be parsed. */
  public static Optional<Set<String>> columns(String sql) {
    return Parser.parse(sql)
        .map(
            term ->
                term.all()
                    .map(Term::operator)
                    .filter(leaf -> leaf.startsWith("`"))
                    .map(leaf -> leaf.substring(1))
                    .collect(Collectors.toSet()));
  }

  /** Returns whether it names the column, or may. */
  public static boolean mentions(String sql, String column) {
    return columns(sql)
        .map(names -> names.contains(column.toLowerCase(Locale.ROOT)))
        .orElseGet(
            () ->
                Words.of(sql).stream()
                    .anyMatch(word -> Words.unquote(word).equalsIgnoreCase(column)));
  }

  /** Returns the functions that it calls, each by its one name. */
  public static Set<String> functions(String sql) {
    return Parser.parse(sql).stream()
        .flatMap(Term::all)
        .map(term -> term.operator().replace("()", ""))
        .collect(Collectors.toSet());
  }

  /** Returns the literal that it is, if it is only that. */
  public static Optional<Expression.Literal> literal(String sql) {
    return Parser.parse(sql).flatMap(Meaning::literal);
  }

  private static Optional<Expression.Literal> literal(Term term) {
    String text = term.operator();
    if (text.equals("-") && term.arguments().size() == 1) {
      return literal(term.arguments().get(0))
          .map(inner -> Expression.Literal.number("-" + inner.value()));
    }
    if (text.startsWith("'")) {
      return Optional.of(
          Expression.Literal.string(text.substring(1, text.length() - 1).replace("''", "'")));
    }
    if (text.equals("null")) {
      return Optional.of(Expression.Literal.NULL);
    }
    return text.matches("\\d.*") ? Optional.of(Expression.Literal.number(text)) : Optional.empty();
  }

  /** Works out a partition's bound as the server does, where it is one of the usual forms. */
  public static Optional<Long> integer(String sql, ZoneOffset zone) {
    try {
      return Parser.parse(sql).map(term -> integer(term, zone));
    } catch (IllegalArgumentException
        | DateTimeException
        | ArithmeticException
        | IndexOutOfBoundsException unusual) {
      return Optional.empty();
    }
  }

  private static long integer(Term term, ZoneOffset zone) {
    List<Term> arguments = term.arguments();
    return switch (term.operator() + "/" + arguments.size()) {
      case "+/2" -> Math.addExact(integer(arguments.get(0), zone), integer(arguments.get(1), zone));
      case "-/2" ->
          Math.subtractExact(integer(arguments.get(0), zone), integer(arguments.get(1), zone));
      case "*/2" ->
          Math.multiplyExact(integer(arguments.get(0), zone), integer(arguments.get(1), zone));
      case "-/1" -> -integer(arguments.get(0), zone);
      case "year/1" -> time(arguments.get(0)).getYear();
      case "to_days/1" -> time(arguments.get(0)).toLocalDate().toEpochDay() + DAYS_BEFORE_1970;
      case "to_seconds/1" ->
          time(arguments.get(0)).toEpochSecond(ZoneOffset.UTC) + DAYS_BEFORE_1970 * SECONDS_PER_DAY;
      case "unix_timestamp/1" -> time(arguments.get(0)).toEpochSecond(zone);
      default -> Long.parseLong(term.toString());
    };
  }

  private static LocalDateTime time(Term term) {
    String text = term.operator().replace("'", "");
    return text.contains(":")
        ? LocalDateTime.parse(text.replace(' ', 'T'))
        : LocalDate.parse(text).atStartOfDay();
  }
}
