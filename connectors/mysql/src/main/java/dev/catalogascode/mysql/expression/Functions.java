package dev.catalogascode.mysql.expression;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One spelling for each of the functions that have several. */
final class Functions {
  private static final Map<String, String> SYNONYMS =
      synonyms(
          "now current_timestamp localtime localtimestamp",
          "curdate current_date",
          "curtime current_time",
          "lower lcase",
          "upper ucase",
          "substr substring mid",
          "ceiling ceil",
          "pow power",
          "char_length character_length",
          "length octet_length",
          "dayofmonth day",
          "sha sha1",
          "database schema",
          "atan atan2",
          "ifnull nvl",
          "date_add adddate",
          "date_sub subdate",
          "% mod",
          "st_astext st_aswkt astext",
          "st_geomfromtext st_geometryfromtext geomfromtext",
          "st_x x",
          "st_y y");

  private Functions() {}

  private static Map<String, String> synonyms(String... groups) {
    Map<String, String> synonyms = new HashMap<>();
    for (String group : groups) {
      List<String> names = List.of(group.split(" ", -1));
      names.forEach(name -> synonyms.put(name, names.get(0)));
    }
    return Map.copyOf(synonyms);
  }

  static Term call(String written, List<Term> arguments) {
    String name = SYNONYMS.getOrDefault(written, written);
    if (arguments.isEmpty() || (name.equals("now") && arguments.equals(List.of(Term.ZERO)))) {
      return Term.leaf(name + "()");
    }
    Term first = arguments.get(0);
    Term last = arguments.get(arguments.size() - 1);
    return switch (name + "/" + arguments.size()) {
      case "date/1" -> Term.of("cast", first, Term.leaf("date"));
      case "time/1" -> Term.of("cast", first, Term.leaf("time"));
      case "timestamp/1" -> Term.of("cast", first, Term.leaf("datetime"));
      case "round/1", "week/1", "yearweek/1" -> Term.of(name, first, Term.ZERO);
      case "weekofyear/1" -> Term.of("week", first, Term.leaf("3"));
      case "instr/2" -> Term.of("locate", last, first);
      case "datediff/2" -> Term.of("-", Term.of("to_days", first), Term.of("to_days", last));
      case "date_add/2", "date_sub/2" ->
          Term.of(
              name.equals("date_add") ? "+" : "-",
              first,
              last.operator().equals("interval")
                  ? last
                  : Term.of("interval", last, Term.leaf("day")));
      case "timestampadd/3" -> Term.of("+", last, Term.of("interval", arguments.get(1), first));
      case "from_unixtime/2" -> Term.of("date_format", Term.of("from_unixtime", first), last);
      case "if/3" -> Term.of("if", first.asCondition(), arguments.get(1), last);
      default -> new Term(name, arguments);
    };
  }

  /** Returns the type of a CAST. Servers add the connection's character set, and default sizes. */
  static Term castType(List<String> words) {
    String type =
        String.join(" ", words)
            .replace("character set", "charset")
            .replaceFirst(" charset utf8\\w*", "")
            .replaceFirst("^((un)?signed) int(eger)?", "$1")
            .replaceFirst("^int(eger)?$", "signed")
            .replaceFirst("^binary(.*)", "char$1 charset binary")
            .replaceFirst("^(real|double precision)", "double")
            .replaceFirst("^decimal$", "decimal ( 10 )")
            .replaceFirst("^(decimal \\( \\d+) \\)", "$1 , 0 )")
            .replaceFirst("^((date)?time) \\( 0 \\)", "$1");
    return Term.leaf(type);
  }
}
