package dev.catalogascode.gravitino.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.gravitino.wire.Json;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/**
 * What Gravitino makes of Hive 4, with real directories. A plain table becomes an external one, and
 * no drop deletes its files.
 */
final class HiveHolder extends PlainHolder {
  @Override
  public JsonNode create(String kind, String schema, ObjectNode body) {
    ObjectNode properties = body.withObjectProperty("properties");
    if (kind.equals("view")) {
      properties.put("table-type", "VIRTUAL_VIEW");
    }
    if (kind.equals("table") && !properties.has("table-type")) {
      properties
          .put("table-type", "EXTERNAL_TABLE")
          .put("TRANSLATED_TO_EXTERNAL", "TRUE")
          .put("external.table.purge", "TRUE");
      JsonNode above = load("schema", "", schema).at("/properties/location");
      if (above.isTextual()) {
        properties.putIfAbsent(
            "location", Json.tree(above.asText() + "/" + body.path("name").asText()));
        Path.of(properties.path("location").asText().replace("file:", "")).toFile().mkdirs();
      }
    }
    return super.create(kind, schema, body);
  }

  /** The partition columns stay last. */
  @Override
  public void alter(String kind, String schema, String name, JsonNode updates) {
    super.alter(kind, schema, name, updates);
    ObjectNode table = load(kind, schema, name);
    List<String> keys =
        Json.list(table.path("partitioning"), term -> term.at("/fieldName/0").asText());
    table.set(
        "columns",
        Json.tree(
            table
                .path("columns")
                .valueStream()
                .sorted(Comparator.comparing(column -> keys.indexOf(column.path("name").asText())))
                .toList()));
  }
}
