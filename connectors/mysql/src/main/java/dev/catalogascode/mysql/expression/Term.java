package dev.catalogascode.mysql.expression;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** An operator or a function with its arguments, or a leaf with none. */
record Term(String operator, List<Term> arguments) {
  static final Term ZERO = leaf("0");
  private static final int MOST_LEVELS = 200;

  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");
  private static final Set<String> PREDICATES =
      Set.of("and", "or", "like", "in", "between", "isnull", "regexp_like", "<=>");

  static Term leaf(String text) {
    return new Term(text, List.of());
  }

  static Term of(String operator, Term... arguments) {
    return new Term(operator, List.of(arguments));
  }

  /** Servers flatten AND and OR. */
  static Term logical(String operator, List<Term> operands) {
    List<Term> flat = new ArrayList<>();
    for (Term operand : operands) {
      Term condition = operand.asCondition();
      flat.addAll(condition.operator.equals(operator) ? condition.arguments : List.of(condition));
    }
    return new Term(operator, flat);
  }

  static Term comparison(String operator, Term left, Term right) {
    boolean symmetric = operator.equals("=") || operator.equals("<>");
    if (symmetric && left.equals(ZERO) && !right.equals(ZERO)) {
      return comparison(operator, right, left);
    }
    return operator.equals("<>") && right.equals(ZERO) && PREDICATES.contains(left.operator)
        ? left
        : of(operator, left, right);
  }

  /** MySQL adds {@code 0 <>} to any value that stands for a condition. */
  Term asCondition() {
    return operator.equals("<>") && arguments.get(1).equals(ZERO) ? arguments.get(0) : this;
  }

  /** Servers push NOT down as far as it goes. */
  Term negated() {
    String opposite = OPPOSITES.get(operator);
    if (opposite != null) {
      return comparison(opposite, arguments.get(0), arguments.get(1));
    }
    if (operator.equals("and") || operator.equals("or")) {
      return logical(
          operator.equals("and") ? "or" : "and", arguments.stream().map(Term::negated).toList());
    }
    return of("=", this, ZERO);
  }

  /** Returns whether a recursive walk is safe. */
  boolean isShallow() {
    List<Term> level = arguments;
    for (int depth = 0; depth < MOST_LEVELS && !level.isEmpty(); depth++) {
      level = level.stream().flatMap(term -> term.arguments.stream()).toList();
    }
    return level.isEmpty();
  }

  Stream<Term> all() {
    return Stream.concat(Stream.of(this), arguments.stream().flatMap(Term::all));
  }

  @Override
  public String toString() {
    return arguments.isEmpty() ? operator : operator + arguments;
  }
}
