package dev.catalogascode.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.SortOrder;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.Transform;
import dev.catalogascode.core.project.Declaration;
import dev.catalogascode.core.project.Intent;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlDefinitionsTest {
  private Projects project;

  @BeforeEach
  void start(@TempDir Path root) {
    project = new Projects(root);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          BIGINT Unsigned NOT NULL Auto_Increment | long unsigned not null auto_increment
          string comment 'it''s \\n' default '' not null | string not null default '' comment 'it''s \\n'
          decimal default -1.50 | decimal(10,0) default -1.50
          timestamp(3) with time zone default now(3) on update current_timestamp | timestamp_tz(3) default now(3) on update current_timestamp()
          enum('new','it''s') collate utf8mb4_bin | enum('new','it''s') collate utf8mb4_bin
          int as (a + (b * 2)) stored | integer as (a + (b * 2)) stored
          array<map<int,struct<x:int not null,`a b` char>>> | list<map<integer,struct<x integer not null, `a b` char(1)>>>
          union<byte unsigned, interval_day, null> | union<byte unsigned, interval_day, null>
          external('hll') | external('hll')
          """)
  void columnLinesAreReadAndPrintBackTheSame(String line, String expected) {
    Column column = project.yaml("table: t\ncolumns:\n  c: " + line).table().columns().get(0);
    assertThat(column).hasToString("c " + expected);
    assertThat(project.yaml("table: t\ncolumns:\n  c: " + expected).table().columns())
        .containsExactly(column);
  }

  @Test
  void scalarsAreText() {
    Table table =
        project
            .yaml(
                "table: t\n"
                    + "columns: {on: long, no: long, yes: long, off: long, null: long}\n"
                    + "properties: {a: 010, b: 1.10, c: no, d: ~}")
            .table();
    assertThat(table.columns())
        .extracting(Column::name)
        .containsExactly("on", "no", "yes", "off", "null");
    assertThat(table.settings().properties())
        .isEqualTo(Map.of("a", "010", "b", "1.10", "c", "no", "d", "~"));
  }

  @Test
  void everyLayoutHasShortForm() {
    Table table =
        project
            .yaml(
                """
                table: t
                columns: {a: long}
                partitioning: a, hour(a), days(a), month(a), year(a), bucket(16, a, b), truncate(4, a), list(a, b), range(a), toYYYYMM(s.a)
                distribution: hash(a) into auto
                sortOrders: [a, b desc, c nulls last, lower(d) desc nulls first]
                partitions:
                  p1: values ('x', 1), ('y', 2)
                  p2: less than maxvalue
                """)
            .table();
    assertThat(table.partitioning())
        .extracting(Transform::strategy)
        .containsExactly(Transform.Strategy.values());
    assertThat(table.distribution().buckets()).isEqualTo(Distribution.AUTO);
    assertThat(table.sortOrders())
        .extracting(SortOrder::nullsFirst)
        .containsExactly(true, false, false, true);
    assertThat(table.partitions())
        .hasToString("[p1 values ('x', 1), ('y', 2), p2 less than (maxvalue)]");
  }

  @Test
  void gravitinoFormsEqualShortForms() {
    Table expected =
        project
            .yaml(
                """
                table: t
                columns:
                  a: integer not null default 1 auto_increment comment 'x/y'
                  b: map<string,list<struct<f date not null> not null>>
                partitioning: bucket(4, a), truncate(2, a), f(a, 'z'), range(a)
                partitions: {p: less than (5)}
                distribution: even into 3
                sortOrders: a desc nulls first, b nulls last
                primaryKey: a
                indexes:
                  uk: {definition: unique(b), properties: {granularity: 2}}
                """)
            .table();
    String json =
        """
        {"name": "t", "comment": null, "columns": [
        \t{"name": "a", "type": "integer", "nullable": false, "autoIncrement": true, "comment": "x\\/y",
           "defaultValue": {"type": "literal", "dataType": "integer", "value": "1"}},
          {"name": "b", "type": {"type": "map", "keyType": "string", "valueType": {"type": "list", "containsNull": false,
           "elementType": {"type": "struct", "fields": [{"name": "f", "type": "date", "nullable": false}]}}}}],
         "partitioning": [{"strategy": "bucket", "numBuckets": 4, "fieldNames": [["a"]]},
          {"strategy": "truncate", "width": 2, "fieldName": ["a"]},
          {"strategy": "function", "funcName": "f", "funcArgs": [{"type": "field", "fieldName": ["a"]},
           {"type": "literal", "dataType": "string", "value": "z"}]},
          {"strategy": "range", "fieldName": ["a"], "assignments": [{"type": "range", "name": "p",
           "upper": {"type": "literal", "dataType": "integer", "value": "5"}, "lower": {"type": "literal", "dataType": "null", "value": "NULL"}}]}],
         "distribution": {"strategy": "even", "number": 3, "funcArgs": []},
         "sortOrders": [{"sortTerm": {"type": "field", "fieldName": ["a"]}, "direction": "desc", "nullOrdering": "nulls_first"},
          {"sortTerm": {"type": "field", "fieldName": ["b"]}, "nullOrder": "NULLS_LAST"}],
         "indexes": [{"indexType": "PRIMARY_KEY", "name": "pk", "fieldNames": [["a"]]},
          {"indexType": "unique_key", "name": "uk", "fieldNames": [["b"]], "properties": {"granularity": "2"}}]}
        """;
    assertThat(project.yaml("").with("catalog/lake/s/t.json", json).table()).isEqualTo(expected);
  }

  @Test
  @Tag("reference")
  void bothDocumentedRequestsAreReadAsTheyStand() throws IOException {
    Path shared =
        Path.of(System.getProperty("project.root")).resolve(System.getProperty("reference.dir"));
    List<Table> tables =
        Pattern.compile("-d '(\\{.*?})'", Pattern.DOTALL)
            .matcher(Files.readString(shared.resolve("reference/table-structure.txt")))
            .results()
            .map(body -> project.with("catalog/lake/s/t.json", body.group(1)).table())
            .toList();
    assertThat(tables).hasSize(2);
    assertThat(tables.get(0).distribution()).hasToString("hash(score) into 4");
    assertThat(tables.get(0).sortOrders()).hasToString("[name nulls last]");
    assertThat(tables.get(1).indexes())
        .extracting(Index::definition)
        .containsExactly("primary(id)", "unique(name, age, score)");
  }

  @Test
  void hintsAreKeptBesideTheDefinition() {
    Declaration declaration =
        project
            .yaml(
                """
                table: t
                was: old, other.older
                columns:
                  a: long was b, c not null
                  fax: dropped
                  s: {type: struct, fields: {x: string was y, z: released}}
                properties: {gone: dropped, kept: 'dropped'}
                partitioning: []
                """)
            .only();
    assertThat(declaration.was()).hasToString("[lake.s.old, lake.other.older]");
    assertThat(declaration.hints().formerNames())
        .isEqualTo(
            Map.of(
                Member.column("a"),
                List.of("b", "c"),
                Member.column(ColumnPath.of("s", "x")),
                List.of("y")));
    assertThat(declaration.hints().intents())
        .isEqualTo(
            Map.of(
                Member.column("fax"),
                Intent.DROPPED,
                Member.column(ColumnPath.of("s", "z")),
                Intent.RELEASED,
                Member.property("gone"),
                Intent.DROPPED,
                Member.PARTITIONING,
                Intent.ABSENT));
  }

  @ParameterizedTest
  @CsvSource({
    "lake/sales/t.yaml, t, lake.sales.t",
    "lake/sales/eu/t.yaml, t, lake.sales.eu.t",
    "lake/sales/eu/t.yaml, eu.t, lake.sales.eu.t",
    "lake/sales/t.yaml, hr.t, lake.hr.t",
    "anywhere/t.YML, shop.a.b.`c.d`, shop.a.b.`c.d`"
  })
  void foldersCompleteNames(String file, String name, String expected) {
    assertThat(
            project
                .with("catalog/" + file, "table: " + name + "\ndropped: true")
                .only()
                .id()
                .name())
        .hasToString(expected);
  }

  @Test
  void variablesCannotChangeStructure() {
    project.yaml("table: t\ncomment: ${v} $${kept}\ncolumns:\n  a: string comment '${v}'");
    String value = "it's: {x}\ntable: evil' not null";
    Table table = (Table) project.read("local", Map.of("v", value)).declarations().get(0).object();
    assertThat(table.settings().comment()).isEqualTo(value + " ${kept}");
    assertThat(table.columns().get(0).comment()).isEqualTo(value);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void windowsFilesAreRead(String charset) {
    byte[] bytes =
        "\uFEFFtable: t\r\ncomment: é😀\r\ncolumns:\r\n  a: long\r\n"
            .getBytes(Charset.forName(charset));
    assertThat(project.with("catalog/lake/s/t.yaml", bytes).table().settings().comment())
        .isEqualTo("é😀");
  }

  @Test
  void mergeKeysShareColumns() {
    Table table =
        project
            .yaml("table: t\ncolumns:\n  s: {type: struct, fields: &f {x: long}}\n  <<: *f")
            .table();
    assertThat(table.columns()).extracting(Column::name).containsExactly("s", "x");
  }
}
