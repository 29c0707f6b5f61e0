package dev.catalogascode.iceberg;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;

/** Scenario rows as Iceberg records. Nested values are written as JSON. */
final class Rows {
  private static final ObjectMapper JSON = new ObjectMapper();

  private Rows() {}

  static Record parse(Map<String, String> row, Schema schema) {
    Record record = GenericRecord.create(schema);
    row.forEach(
        (name, text) -> {
          Type type = schema.asStruct().field(name).type();
          try {
            record.setField(
                name, value(type.isNestedType() ? JSON.readTree(text) : new TextNode(text), type));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
    return record;
  }

  private static Object value(JsonNode node, Type type) {
    String text = node.asText();
    return switch (type.typeId()) {
      case STRUCT -> {
        Record record = GenericRecord.create(type.asStructType());
        node.properties()
            .forEach(
                e ->
                    record.setField(
                        e.getKey(),
                        value(e.getValue(), type.asStructType().fieldType(e.getKey()))));
        yield record;
      }
      case LIST ->
          node.valueStream().map(item -> value(item, type.asListType().elementType())).toList();
      case MAP ->
          node.propertyStream()
              .collect(
                  Collectors.toMap(
                      Map.Entry::getKey, e -> value(e.getValue(), type.asMapType().valueType())));
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER -> Integer.valueOf(text);
      case LONG -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> text.endsWith("Z") ? OffsetDateTime.parse(text) : LocalDateTime.parse(text);
      default -> text;
    };
  }

  static Map<String, String> print(Record record) {
    Map<String, String> row = new LinkedHashMap<>();
    record
        .struct()
        .fields()
        .forEach(field -> row.put(field.name(), text(record.getField(field.name()))));
    return row;
  }

  private static String text(Object value) {
    if (value instanceof Record record) {
      return print(record).toString();
    }
    if (value instanceof List<?> list) {
      return list.stream().map(Rows::text).toList().toString();
    }
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(e -> e.getKey() + "=" + text(e.getValue()))
          .collect(Collectors.joining(", ", "{", "}"));
    }
    return String.valueOf(value);
  }
}
