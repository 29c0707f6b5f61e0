package dev.catalogascode.gravitino.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.View;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** Whole objects. Their settings are as on the wire: a comment and properties. */
public final class WireObjects {
  private WireObjects() {}

  /** Starts any object. */
  public static ObjectNode named(ObjectId id, Settings settings) {
    return Json.optional(Json.object("name", Route.name(id)), "comment", settings.comment())
        .set("properties", Json.tree(settings.properties()));
  }

  public static Settings settings(JsonNode node) {
    return Settings.of(Json.text(node.path("comment")), Json.map(node.path("properties")));
  }

  public static JsonNode write(Table table) {
    ObjectNode node =
        named(table.id(), table.settings()).set("columns", WireColumns.write(table.columns()));
    List<JsonNode> assignments =
        table.partitions().stream()
            .map(partition -> WirePartitions.write(partition, table))
            .toList();
    node.set(
        "partitioning",
        Json.tree(
            table.partitioning().stream()
                .map(
                    term ->
                        WireLayout.write(
                            term, WirePartitions.assigns(term) ? assignments : List.of()))
                .toList()));
    node.set("sortOrders", Json.tree(table.sortOrders().stream().map(WireLayout::write).toList()));
    node.set("indexes", Json.tree(table.indexes().stream().map(WireLayout::write).toList()));
    return table.distribution() == null
        ? node
        : node.set("distribution", WireLayout.write(table.distribution()));
  }

  public static JsonNode write(Fileset fileset) {
    Map<String, String> properties = new TreeMap<>(fileset.settings().properties());
    properties.keySet().removeIf(key -> key.startsWith(Fileset.LOCATION_PREFIX));
    properties.put(Fileset.DEFAULT_LOCATION, fileset.defaultLocationName());
    return named(fileset.id(), Settings.of(fileset.settings().comment(), properties))
        .put("type", fileset.isManaged() ? "managed" : "external")
        .set("storageLocations", Json.tree(fileset.locations()));
  }

  /**
   * Adds a view's columns, texts and comment to an object. Its texts name tables from its own
   * schema.
   */
  public static ObjectNode body(View view, ObjectNode into) {
    into.set("columns", WireColumns.write(view.columns()));
    into.set(
        "representations",
        Json.tree(
            view.queries().entrySet().stream()
                .map(
                    query ->
                        Json.object("type", "sql")
                            .put("dialect", query.getKey())
                            .put("sql", query.getValue()))
                .toList()));
    return Json.optional(into, "comment", view.settings().comment())
        .put("defaultSchema", Route.name(view.id().parent()));
  }

  public static Table table(ObjectName name, JsonNode node) {
    return Table.builder(name)
        .settings(settings(node))
        .columns(WireColumns.read(node.path("columns")))
        .partitioning(Json.list(node.path("partitioning"), WireLayout::readTransform))
        .distribution(WireLayout.readDistribution(node.path("distribution")))
        .sortOrders(Json.list(node.path("sortOrders"), WireLayout::readSortOrder))
        .indexes(Json.list(node.path("indexes"), WireLayout::readIndex))
        .build();
  }

  public static View view(ObjectName name, JsonNode node) {
    Map<String, String> queries = new HashMap<>();
    node.path("representations")
        .forEach(
            text ->
                queries.put(
                    text.path("dialect").asText().toLowerCase(Locale.ROOT),
                    text.path("sql").asText().strip()));
    return new View(name, queries, WireColumns.read(node.path("columns")), settings(node));
  }

  public static Fileset fileset(ObjectName name, JsonNode node) {
    Map<String, String> properties = Json.map(node.path("properties"));
    // Such a property can be set later, and then means nothing.
    properties.keySet().removeIf(key -> key.startsWith(Fileset.LOCATION_PREFIX));
    Map<String, String> locations = Json.map(node.path("storageLocations"));
    if (locations.size() < 2) {
      properties.remove(Fileset.DEFAULT_LOCATION);
    }
    String unnamed = locations.remove(Fileset.UNNAMED);
    locations.forEach((key, location) -> properties.put(Fileset.LOCATION_PREFIX + key, location));
    return new Fileset(
        name,
        new Settings(
            Json.text(node.path("comment")),
            unnamed,
            null,
            node.path("type").asText().equalsIgnoreCase("external"),
            properties));
  }
}
