package dev.catalogascode.mysql.expression;

import dev.catalogascode.core.model.Decimals;
import dev.catalogascode.core.model.Spelling;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Parses an expression into the one form that its spellings share. */
final class Parser {
  private static final List<Set<String>> ARITHMETIC =
      List.of(
          Set.of("|"),
          Set.of("&"),
          Set.of("<<", ">>"),
          Set.of("+", "-"),
          Set.of("*", "/", "%", "div", "mod"),
          Set.of("^"));
  private static final Set<String> COMPARISONS =
      Set.of("=", "<=>", "<", "<=", ">", ">=", "<>", "!=");
  private static final Set<String> NILADIC =
      Set.of(
          "current_timestamp",
          "current_date",
          "current_time",
          "localtime",
          "localtimestamp",
          "utc_timestamp",
          "utc_date",
          "utc_time",
          "current_user");
  private static final Set<String> UNIT_FIRST =
      Set.of("extract", "timestampdiff", "timestampadd", "get_format");

  private final List<String> words;
  private int next;

  private Parser(String sql) {
    this.words = Words.of(sql);
  }

  /** Returns nothing for syntax that this parser does not know, or that is too deep to walk. */
  static Optional<Term> parse(String sql) {
    Parser parser = new Parser(sql);
    try {
      Term term = parser.or();
      return parser.next == parser.words.size() && term.isShallow()
          ? Optional.of(term)
          : Optional.empty();
    } catch (IllegalArgumentException | StackOverflowError unknownOrTooDeep) {
      return Optional.empty();
    }
  }

  private Term or() {
    Term left = xor();
    while (accept("or") || accept("||")) {
      left = Term.logical("or", List.of(left, xor()));
    }
    return left;
  }

  private Term xor() {
    Term left = and();
    while (accept("xor")) {
      left = Term.of("xor", left.asCondition(), and().asCondition());
    }
    return left;
  }

  private Term and() {
    Term left = not();
    while (accept("and") || accept("&&")) {
      left = Term.logical("and", List.of(left, not()));
    }
    return left;
  }

  private Term not() {
    if (accept("not")) {
      return not().negated();
    }
    Term left = predicate();
    while (COMPARISONS.contains(peek()) || peek().equals("is")) {
      String operator = take();
      if (operator.equals("is")) {
        boolean negated = accept("not");
        String value = take().replace("unknown", "null");
        left = Term.of("is" + value, value.equals("null") ? left : left.asCondition());
        left = negated ? left.negated() : left;
      } else {
        left = Term.comparison(operator.replace("!=", "<>"), left, predicate());
      }
    }
    return left;
  }

  private Term predicate() {
    Term left = arithmetic(0);
    boolean negated = accept("not");
    Term result = left;
    if (accept("in")) {
      expect("(");
      List<Term> list = new ArrayList<>(List.of(left));
      list.addAll(arguments());
      result = list.size() == 2 ? Term.comparison("=", left, list.get(1)) : new Term("in", list);
    } else if (accept("between")) {
      Term low = arithmetic(0);
      expect("and");
      result = Term.of("between", left, low, predicate());
    } else if (accept("like")) {
      Term pattern = arithmetic(0);
      result =
          accept("escape")
              ? Term.of("like", left, pattern, primary())
              : Term.of("like", left, pattern);
    } else if (accept("regexp") || accept("rlike")) {
      result = Term.of("regexp_like", left, arithmetic(0));
    } else if (accept("member")) {
      accept("of");
      result = Term.of("member", left, primary());
    }
    return negated ? result.negated() : result;
  }

  private Term arithmetic(int level) {
    if (level == ARITHMETIC.size()) {
      return unary();
    }
    Term left = arithmetic(level + 1);
    while (ARITHMETIC.get(level).contains(peek())) {
      String operator = take().replace("mod", "%");
      Term right = arithmetic(level + 1);
      left =
          left.operator().equals("interval")
              ? Term.of(operator, right, left)
              : Term.of(operator, left, right);
    }
    return left;
  }

  private Term unary() {
    if (accept("+")) {
      return unary();
    }
    if (accept("!")) {
      return unary().negated();
    }
    if (peek().equals("-") || peek().equals("~")) {
      return Term.of(take(), unary());
    }
    if (accept("binary")) {
      return Term.of("cast", unary(), Functions.castType(List.of("binary")));
    }
    Term term = primary();
    while (peek().startsWith("->") || peek().equals("collate")) {
      String operator = take();
      term =
          operator.equals("collate")
              ? Term.of(operator, term, Term.leaf(Words.unquote(take()).replace("utf8mb3", "utf8")))
              : Term.of("json_extract", term, primary());
      term = operator.equals("->>") ? Term.of("json_unquote", term) : term;
    }
    return term;
  }

  private Term primary() {
    if (Words.isString(peek())) {
      StringBuilder text = new StringBuilder();
      while (Words.isString(peek())) {
        text.append(Words.unquote(words.get(next++)));
      }
      return Term.leaf(Spelling.quoted(text.toString()));
    }
    String word = take();
    if (word.equals("(")) {
      List<Term> items = arguments();
      return items.size() == 1 ? items.get(0) : new Term("row", items);
    }
    if (word.matches("_\\w+|n") && (Words.isString(peek()) || peek().matches("0x.*|x'.*"))) {
      return primary();
    }
    if (word.matches("date|time|timestamp") && Words.isString(peek())) {
      return Term.of(word + " literal", primary());
    }
    if (word.equals("case")) {
      return cases();
    }
    if (word.equals("interval")) {
      return Term.of("interval", or(), Term.leaf(take()));
    }
    return accept("(") ? call(Words.unquote(word)) : leaf(word);
  }

  private Term leaf(String word) {
    if (NILADIC.contains(word)) {
      return Functions.call(word, List.of());
    }
    if (word.matches("true|false|null")) {
      return Term.leaf(word.replace("true", "1").replace("false", "0"));
    }
    if (word.matches("[\\d.]+(e[-+]?\\d+)?")) {
      return Term.leaf(word.contains("e") ? word : Decimals.parse(word).toPlainString());
    }
    if (word.matches("0[xb].*|[xb]'.*")) {
      String digits = word.substring(2).replace("'", "");
      return Term.leaf(
          "0x" + (word.matches("0?x.*") ? digits : new BigInteger("0" + digits, 2).toString(16)));
    }
    if (!word.matches("(?s)[`\\w$\\P{ASCII}].*")) {
      throw new IllegalArgumentException(word);
    }
    return accept(".") ? leaf(take()) : Term.leaf("`" + Words.unquote(word));
  }

  private Term call(String name) {
    List<Term> arguments = new ArrayList<>();
    if (name.equals("cast") || name.equals("convert")) {
      Term value = or();
      boolean using = take().equals("using");
      List<String> type = rest();
      return using
          ? Term.of("convert", value, Term.leaf(type.toString().replace("utf8mb3", "utf8")))
          : Term.of("cast", value, Functions.castType(type));
    }
    if (name.equals("position")) {
      Term needle = arithmetic(0);
      expect("in");
      return Term.of("locate", needle, arguments().get(0));
    }
    if (UNIT_FIRST.contains(name)) {
      arguments.add(Term.leaf(take()));
      take();
    } else if (name.equals("trim") && peek().matches("both|leading|trailing")) {
      String side = take();
      if (accept("from")) {
        return Functions.call(
            side.equals("both") ? name : side.equals("leading") ? "ltrim" : "rtrim", arguments());
      }
      arguments.addAll(side.equals("both") ? List.of() : List.of(Term.leaf(side)));
    }
    arguments.addAll(accept(")") ? List.of() : arguments());
    return Functions.call(name, arguments);
  }

  private Term cases() {
    List<Term> parts = new ArrayList<>();
    boolean simple = !peek().equals("when");
    if (simple) {
      parts.add(or());
    }
    while (accept("when")) {
      parts.add(simple ? or() : or().asCondition());
      expect("then");
      parts.add(or());
    }
    parts.add(accept("else") ? or() : Term.leaf("null"));
    expect("end");
    return new Term(simple ? "case of" : "case", parts);
  }

  /** Reads up to and over a closing bracket. SUBSTRING and TRIM separate arguments by words. */
  private List<Term> arguments() {
    List<Term> arguments = new ArrayList<>();
    do {
      arguments.add(or());
    } while (accept(",") || accept("from") || accept("for"));
    expect(")");
    return arguments;
  }

  private List<String> rest() {
    List<String> rest = new ArrayList<>();
    int open = 0;
    while (open > 0 || !accept(")")) {
      String word = take();
      open += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
      rest.add(word);
    }
    return rest;
  }

  private String peek() {
    return next < words.size() ? words.get(next).toLowerCase(Locale.ROOT) : "";
  }

  private String take() {
    String word = peek();
    if (word.isEmpty()) {
      throw new IllegalArgumentException("The expression ends early");
    }
    next++;
    return word;
  }

  private boolean accept(String word) {
    boolean found = peek().equals(word);
    next += found ? 1 : 0;
    return found;
  }

  private void expect(String word) {
    if (!accept(word)) {
      throw new IllegalArgumentException("Expected " + word);
    }
  }
}
