package dev.catalogascode.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the schemas accept and reject. */
class EditorSchemaTest {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  @Test
  void acceptsEverySample() throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(ROOT.resolve("samples"))) {
      files =
          all.filter(
                  file ->
                      ROOT.relativize(file)
                          .toString()
                          .matches(
                              "samples/(?!target|src|ci/)(?!.*/(target/|\\.)).*\\.(ya?ml|json)"))
              .toList();
    }
    assertThat(files).hasSizeGreaterThan(20);
    for (Path file : files) {
      EditorSchema schema =
          file.endsWith("catalog.yaml") ? EditorSchema.CATALOG : EditorSchema.DEFINITION;
      for (JsonNode document : EditorSchema.documents(Files.readString(file))) {
        assertThat(schema.errors(document)).as("%s", file).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {table: t, dropped: purge}
          {view: v, released: true}
          {fileset: f, type: "${kind}"}
          {table: 2026, comment: 1, columns: {on: long, fax: dropped}, properties: {a: true, b: 010}}
          {table: t, columns: {a: long}, partitioning: [], distribution: [], sortOrders: null}
          {table: t, columns: {a: long}, indexes: [{indexType: data_skipping_minmax, fieldNames: [a]}]}
          """)
  void acceptsLessUsualForms(String text) throws IOException {
    assertThat(errors(EditorSchema.DEFINITION, text)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {tabel: t}                                                    | tabel
          {table: t, colums: {a: long}}                                 | colums
          {table: t}                                                    | columns
          {table: t, columns: [a, b]}                                   | /columns/0
          {table: t, columns: [{type: long}]}                           | name
          {table: t, columns: {a: null}}                                | /columns/a
          {table: t, columns: {a: {comment: x}}}                        | type
          {table: t, columns: {a: {type: long, nullable: maybe}}}       | /columns/a/nullable
          {table: t, columns: {a: long}, sql: x}                        | sql
          {table: t, columns: {a: long}, comment: {Note: x}}            | /comment
          {table: t, columns: {a: long}, properties: [a=b]}             | /properties
          {table: t, columns: {a: long}, tags: {domain: sales}}         | /tags
          {table: t, columns: {a: long}, undeclared: delete}            | /undeclared
          {table: t, columns: {a: long}, distribution: {number: many}}  | /distribution/number
          {view: v}                                                     | sql
          {view: v, dropped: purge}                                     | /dropped
          {fileset: f}                                                  | type
          {fileset: f, type: manged}                                    | /type
          {policy: p, supportedObjectTypes: [tables]}                   | /supportedObjectTypes/0
          """)
  void rejectsMistakesInDefinitions(String text, String place) throws IOException {
    assertThat(errors(EditorSchema.DEFINITION, text)).anyMatch(error -> error.contains(place));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          version: 2                                           | /version
          catalog: {}                                          | 'catalog'
          catalogs: [lake]                                     | /catalogs
          catalogs: {lake: {comment: x}}                       | provider
          catalogs: {lake: {provider: icebrg}}                 | /catalogs/lake/provider
          catalogs: {lake: {provider: hive, url: x}}           | url
          sources: [{catalog: lake}]                           | path
          environments: {prod: {protected: always}}            | /environments/prod/protected
          environments: {prod: {store: {uri: x}}}              | uri
          lint: {missing-comments: error}                      | missing-comments
          lint: {missing-comment: warn}                        | /lint/missing-comment
          lint: {naming: {tables: x}}                          | tables
          """)
  void rejectsMistakesInTheProjectFile(String line, String place) throws IOException {
    ObjectNode project = (ObjectNode) EditorSchema.documents("{version: 1, catalogs: {}}").get(0);
    assertThat(EditorSchema.CATALOG.errors(project)).isEmpty();
    project.setAll((ObjectNode) EditorSchema.documents(line).get(0));
    assertThat(EditorSchema.CATALOG.errors(project)).anyMatch(error -> error.contains(place));
  }

  private static List<String> errors(EditorSchema schema, String text) throws IOException {
    return schema.errors(EditorSchema.documents(text).get(0));
  }
}
