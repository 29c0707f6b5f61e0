package dev.catalogascode.gravitino.standin;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;

/** A catalog's backend. For a schema itself, {@code schema} is empty. */
interface Holder {
  List<String> list(String kind, String schema);

  JsonNode create(String kind, String schema, ObjectNode body);

  JsonNode load(String kind, String schema, String name);

  void alter(String kind, String schema, String name, JsonNode updates);

  void rename(String kind, String schema, String name, String newSchema, String newName);

  boolean drop(String kind, String schema, String name, boolean purge);

  default ObjectNode partitions(String schema, String table, Call call) {
    throw new UnsupportedOperationException("Table does not support partition operations.");
  }

  /** Comes before anything is asked of the backend, with the catalog's properties. */
  default void connect(JsonNode properties) {}

  /** Comes before anything is asked about what a schema holds. */
  default void enter(String schema) {
    load("schema", "", schema);
  }

  default ObjectNode files(String schema, String fileset, Call call) {
    throw new UnsupportedOperationException("Catalog does not support fileset operations");
  }

  default void close() {}
}
