package dev.catalogascode.commands;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLParser;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** The two JSON Schemas that {@code init} writes. */
enum EditorSchema {
  CATALOG,
  DEFINITION;

  private final Schema schema =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(
              InitCommand.class.getResourceAsStream(
                  "starter/schemas/" + name().toLowerCase(Locale.ROOT) + ".schema.json"));

  /** Returns each error as {@code /place: message}. */
  List<String> errors(JsonNode document) {
    return schema.validate(document).stream()
        .map(error -> error.getInstanceLocation() + ": " + error.getMessage())
        .toList();
  }

  /** Returns the documents of a YAML or JSON text. As in editors, a bare {@code off} is a word. */
  static List<JsonNode> documents(String text) throws IOException {
    return YAMLMapper.builder()
        .enable(YAMLParser.Feature.PARSE_BOOLEAN_LIKE_WORDS_AS_STRINGS)
        .build()
        .readerFor(JsonNode.class)
        .<JsonNode>readValues(text)
        .readAll();
  }
}
