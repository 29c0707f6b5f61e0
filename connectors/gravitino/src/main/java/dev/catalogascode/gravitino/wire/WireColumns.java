package dev.catalogascode.gravitino.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.DataType;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.ScalarType;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Columns and their types. */
public final class WireColumns {
  private static final Pattern SCALAR =
      Pattern.compile("(\\w+)(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?( unsigned)?");
  private static final Map<String, ScalarType.Kind> KINDS =
      Arrays.stream(ScalarType.Kind.values())
          .collect(Collectors.toMap(ScalarType.Kind::word, kind -> kind));

  private WireColumns() {}

  static JsonNode write(List<Column> columns) {
    return Json.tree(
        columns.stream().map(column -> write(column, Json.object("name", column.name()))).toList());
  }

  /** Adds all of a column but its name to an object. */
  public static ObjectNode write(Column column, ObjectNode into) {
    field(column, into).put("autoIncrement", column.autoIncrement());
    Expression value = column.defaultValue();
    return value == null
        ? into
        : into.set("defaultValue", WireExpressions.write(value, column.type()));
  }

  private static ObjectNode field(Column field, ObjectNode into) {
    into.set("type", writeType(field.type()));
    return Json.optional(into.put("nullable", field.nullable()), "comment", field.comment());
  }

  public static JsonNode writeType(DataType type) {
    ObjectNode node = Json.object();
    if (type instanceof DataType.ListType list) {
      return node.put("type", "list")
          .put("containsNull", list.elementNullable())
          .set("elementType", writeType(list.element()));
    } else if (type instanceof DataType.MapType map) {
      node.put("type", "map")
          .put("valueContainsNull", map.valueNullable())
          .set("keyType", writeType(map.key()));
      return node.set("valueType", writeType(map.value()));
    } else if (type instanceof DataType.StructType struct) {
      return node.put("type", "struct")
          .set(
              "fields",
              Json.tree(
                  struct.fields().stream()
                      .map(field -> field(field, Json.object("name", field.name())))
                      .toList()));
    } else if (type instanceof DataType.UnionType union) {
      return node.put("type", "union")
          .set("types", Json.tree(union.types().stream().map(WireColumns::writeType).toList()));
    } else if (type instanceof DataType.ExternalType external) {
      return node.put("type", "external").put("catalogString", external.catalogString());
    } else if (type instanceof DataType.UnparsedType unparsed) {
      return node.put("type", "unparsed").put("unparsedType", unparsed.text());
    }
    return TextNode.valueOf(type.toString());
  }

  static List<Column> read(JsonNode columns) {
    return Json.list(
        columns,
        column ->
            Column.builder(column.path("name").asText(), readType(column.path("type")))
                .nullable(column.path("nullable").asBoolean(true))
                .comment(Json.text(column.path("comment")))
                .autoIncrement(column.path("autoIncrement").asBoolean())
                .defaultValue(
                    column.hasNonNull("defaultValue")
                        ? WireExpressions.read(column.path("defaultValue"))
                        : null)
                .build());
  }

  private static DataType readType(JsonNode type) {
    if (type.isTextual()) {
      return scalar(type.asText());
    }
    return switch (type.path("type").asText()) {
      case "list" ->
          new DataType.ListType(
              readType(type.path("elementType")), type.path("containsNull").asBoolean(true));
      case "map" ->
          new DataType.MapType(
              readType(type.path("keyType")),
              readType(type.path("valueType")),
              type.path("valueContainsNull").asBoolean(true));
      case "struct" -> new DataType.StructType(read(type.path("fields")));
      case "union" -> new DataType.UnionType(Json.list(type.path("types"), WireColumns::readType));
      case "external" -> new DataType.ExternalType(type.path("catalogString").asText());
      default -> new DataType.UnparsedType(type.path("unparsedType").asText(type.toString()));
    };
  }

  private static DataType scalar(String text) {
    Matcher parts = SCALAR.matcher(text);
    ScalarType.Kind kind = parts.matches() ? KINDS.get(parts.group(1)) : null;
    return kind == null
        ? new DataType.UnparsedType(text)
        : new ScalarType(
            kind,
            Stream.of(parts.group(2), parts.group(3))
                .filter(Objects::nonNull)
                .map(Integer::valueOf)
                .toList(),
            parts.group(4) != null);
  }
}
