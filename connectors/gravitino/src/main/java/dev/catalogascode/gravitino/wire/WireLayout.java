package dev.catalogascode.gravitino.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.SortOrder;
import dev.catalogascode.core.model.Transform;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Partitioning, distribution, sort orders and indexes. */
public final class WireLayout {
  /** The property that holds the type of an index that is no key. */
  public static final String USING = "using";

  private static final String SKIPPING = "data_skipping_";

  private WireLayout() {}

  static JsonNode write(Transform term, List<JsonNode> assignments) {
    ObjectNode node = Json.object("strategy", term.strategy().word());
    switch (term.strategy()) {
      case FUNCTION ->
          node.put("funcName", term.function())
              .set("funcArgs", WireExpressions.writeAll(term.arguments()));
      case BUCKET ->
          node.put("numBuckets", term.size()).set("fieldNames", fieldNames(term.arguments()));
      case TRUNCATE ->
          node.put("width", term.size()).set("fieldName", fieldNames(term.arguments()).get(0));
      case LIST -> node.set("fieldNames", fieldNames(term.arguments()));
      default -> node.set("fieldName", fieldNames(term.arguments()).get(0));
    }
    return assignments.isEmpty() ? node : node.set("assignments", Json.tree(assignments));
  }

  static JsonNode write(Distribution spread) {
    return Json.object("strategy", spread.strategy().word())
        .put("number", spread.buckets())
        .set("funcArgs", WireExpressions.writeAll(spread.keys()));
  }

  static JsonNode write(SortOrder order) {
    return Json.object("sortTerm", WireExpressions.write(order.term(), null))
        .put("direction", order.descending() ? "desc" : "asc")
        .put("nullOrdering", order.nullsFirst() ? "nulls_first" : "nulls_last");
  }

  /** Writes an index. One with no name gets its name from the backend. */
  public static JsonNode write(Index index) {
    Map<String, String> properties = new TreeMap<>(index.properties());
    String using = properties.remove(USING);
    String type = index.kind() == Index.Kind.UNIQUE ? "unique_key" : "primary_key";
    ObjectNode node = Json.object("indexType", using == null ? type : SKIPPING + using);
    Json.optional(node, "name", index.name().isEmpty() ? null : index.name())
        .set("fieldNames", fieldNames(index.parts().stream().map(Index.Part::term).toList()));
    return properties.isEmpty() ? node : node.set("properties", Json.tree(properties));
  }

  static JsonNode fieldNames(List<Expression> fields) {
    return Json.tree(fields.stream().map(field -> field.columns().get(0).parts()).toList());
  }

  static Transform readTransform(JsonNode node) {
    Transform.Strategy strategy =
        Transform.Strategy.valueOf(node.path("strategy").asText().toUpperCase(Locale.ROOT));
    if (strategy == Transform.Strategy.FUNCTION) {
      return Transform.function(
          node.path("funcName").asText(), WireExpressions.readAll(node.path("funcArgs")));
    }
    return Transform.sized(
        strategy,
        node.path("numBuckets").asInt(node.path("width").asInt()),
        node.has("fieldNames")
            ? Json.list(node.path("fieldNames"), WireExpressions::field)
            : List.of(WireExpressions.field(node.path("fieldName"))));
  }

  static Distribution readDistribution(JsonNode node) {
    return new Distribution(
        Distribution.Strategy.valueOf(
            node.path("strategy").asText("none").toUpperCase(Locale.ROOT)),
        node.path("number").asInt(),
        WireExpressions.readAll(node.path("funcArgs")));
  }

  static SortOrder readSortOrder(JsonNode node) {
    return new SortOrder(
        WireExpressions.read(node.path("sortTerm")),
        node.path("direction").asText().equalsIgnoreCase("desc"),
        node.path("nullOrdering").asText().equalsIgnoreCase("nulls_first"));
  }

  static Index readIndex(JsonNode node) {
    String type = node.path("indexType").asText().toLowerCase(Locale.ROOT);
    Map<String, String> properties = Json.map(node.path("properties"));
    Index.Kind kind =
        switch (type) {
          case "primary_key" -> Index.Kind.PRIMARY;
          case "unique_key" -> Index.Kind.UNIQUE;
          default -> Index.Kind.INDEX;
        };
    if (kind == Index.Kind.INDEX) {
      properties.put(USING, type.replace(SKIPPING, ""));
    }
    return new Index(
        node.path("name").asText(""),
        kind,
        Json.list(
            node.path("fieldNames"),
            field -> new Index.Part(WireExpressions.field(field), 0, false)),
        properties);
  }
}
