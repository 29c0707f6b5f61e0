package dev.catalogascode.gravitino.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.DataType;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.Partition;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.Transform;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Declared partitions. Gravitino writes the open end of a range as a null. */
public final class WirePartitions {
  private WirePartitions() {}

  /** Returns the columns that a table's partitions give values for. */
  public static List<Expression> keys(Table table) {
    return table.partitioning().stream().flatMap(term -> term.arguments().stream()).toList();
  }

  /** Returns the type of one of the {@link #keys}. */
  public static @Nullable DataType type(Table table, int key) {
    return keys(table).stream()
        .skip(key)
        .findFirst()
        .flatMap(field -> field.columns().stream().findFirst())
        .flatMap(table::column)
        .map(Column::type)
        .orElse(null);
  }

  /**
   * Returns whether the partitions are part of the table's definition, and so are created with it.
   */
  public static boolean areAssigned(Table table) {
    return table.partitioning().stream().anyMatch(WirePartitions::assigns);
  }

  static boolean assigns(Transform term) {
    return term.strategy() == Transform.Strategy.LIST
        || term.strategy() == Transform.Strategy.RANGE;
  }

  public static JsonNode write(Partition partition, Table table) {
    ObjectNode node = Json.object("name", partition.name());
    if (!partition.lessThan().isEmpty()) {
      node.put("type", "range").set("upper", bound(partition.lessThan(), table));
      node.set("lower", bound(partition.from(), table));
    } else if (areAssigned(table)) {
      node.put("type", "list")
          .set(
              "lists",
              Json.tree(partition.values().stream().map(tuple -> tuple(tuple, table)).toList()));
    } else {
      node.put("type", "identity").set("fieldNames", WireLayout.fieldNames(keys(table)));
      node.set("values", tuple(partition.values().get(0), table));
    }
    return node.set("properties", Json.tree(partition.properties()));
  }

  private static JsonNode bound(List<Expression> bound, Table table) {
    return WireExpressions.write(
        bound.isEmpty() || bound.get(0).equals(Partition.MAXVALUE)
            ? Expression.Literal.NULL
            : bound.get(0),
        type(table, 0));
  }

  private static JsonNode tuple(List<Expression> values, Table table) {
    return Json.tree(
        IntStream.range(0, values.size())
            .mapToObj(i -> WireExpressions.write(values.get(i), type(table, i)))
            .toList());
  }

  /** Reads a partition without its properties, which backends fill with their own bookkeeping. */
  public static Partition read(JsonNode node) {
    String name = node.path("name").asText();
    return switch (node.path("type").asText()) {
      case "range" -> {
        List<Expression> upper = readBound(node.path("upper"));
        yield new Partition(
            name,
            List.of(),
            readBound(node.path("lower")),
            upper.isEmpty() ? List.of(Partition.MAXVALUE) : upper,
            Map.of());
      }
      case "list" ->
          new Partition(
              name,
              Json.list(node.path("lists"), WireExpressions::readAll),
              List.of(),
              List.of(),
              Map.of());
      default ->
          new Partition(
              name,
              List.of(WireExpressions.readAll(node.path("values"))),
              List.of(),
              List.of(),
              Map.of());
    };
  }

  private static List<Expression> readBound(JsonNode node) {
    return node.isObject()
        ? Stream.of(WireExpressions.read(node))
            .filter(value -> !value.equals(Expression.Literal.NULL))
            .toList()
        : List.of();
  }
}
