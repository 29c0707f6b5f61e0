package dev.catalogascode.mysql.inspect;

import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.Partition;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.Transform;
import dev.catalogascode.mysql.expression.Meaning;
import dev.catalogascode.mysql.expression.Words;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Turns rows of information_schema into a table's partitioning. */
final class PartitionRows {
  static final String QUERY =
      "partition_name, partition_method, partition_expression, subpartition_method,"
          + " subpartition_expression, partition_description, partition_comment FROM"
          + " information_schema.partitions";

  private PartitionRows() {}

  static void read(List<List<String>> rows, Table.Builder table) {
    if (rows.isEmpty()) {
      return;
    }
    List<String> first = rows.get(0);
    String method = first.get(1).toLowerCase(Locale.ROOT).replace(' ', '_');
    if (!method.matches("(range|list).*")) {
      table.distribution(hashing(method, first.get(2), rows.size()));
      return;
    }
    table.partitioning(
        List.of(
            method.endsWith("_columns")
                ? Transform.function(method, columns(first.get(2)))
                : Transform.of(
                    method.equals("range") ? Transform.Strategy.RANGE : Transform.Strategy.LIST,
                    List.of(term(first.get(2))))));
    Map<String, Partition> partitions = new LinkedHashMap<>();
    rows.forEach(
        row -> partitions.putIfAbsent(row.get(0), partition(row, method.startsWith("range"))));
    table.partitions(List.copyOf(partitions.values()));
    if (!first.get(3).isEmpty()) {
      table.distribution(
          hashing(
              first.get(3).toLowerCase(Locale.ROOT).replace(' ', '_'),
              first.get(4),
              rows.size() / partitions.size()));
    }
  }

  private static Distribution hashing(String method, String expression, int count) {
    Expression key =
        switch (method) {
          case "hash" -> term(expression);
          case "linear_hash" -> new Expression.Call("linear", List.of(term(expression)));
          default -> new Expression.Call(method, columns(expression));
        };
    return new Distribution(Distribution.Strategy.HASH, count, List.of(key));
  }

  private static Expression term(String sql) {
    return Words.of(sql).size() == 1
        ? columns(sql).get(0)
        : Meaning.of(TableRows.withoutOuterBrackets(sql));
  }

  private static List<Expression> columns(String list) {
    return Words.of(list).stream()
        .filter(word -> !word.equals(","))
        .<Expression>map(word -> Expression.Field.of(Words.unquote(word)))
        .toList();
  }

  private static Partition partition(List<String> row, boolean isRange) {
    List<List<Expression>> tuples = new ArrayList<>();
    boolean inTuple = false;
    String sign = "";
    for (String word : Words.of(row.get(5))) {
      if (word.matches("[()]")) {
        inTuple = word.equals("(");
        tuples.addAll(inTuple ? List.of(new ArrayList<>()) : List.of());
      } else if (!word.matches("[-,]|_\\w+")) {
        if (!inTuple) {
          tuples.add(new ArrayList<>());
        }
        tuples.get(tuples.size() - 1).add(value(sign + word));
      }
      sign = word.equals("-") ? word : "";
    }
    return new Partition(
        row.get(0),
        isRange ? List.of() : tuples,
        List.of(),
        isRange ? tuples.stream().flatMap(List::stream).toList() : List.of(),
        row.get(6).isEmpty() ? Map.of() : Map.of("comment", row.get(6)));
  }

  private static Expression value(String text) {
    return text.equals("MAXVALUE")
        ? Partition.MAXVALUE
        : Meaning.literal(text).map(Expression.class::cast).orElseGet(() -> Meaning.of(text));
  }
}
