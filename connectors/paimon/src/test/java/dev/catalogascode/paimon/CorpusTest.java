package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.Engine;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("reference")
class CorpusTest {
  private static final Path SHARED =
      Path.of(System.getProperty("project.root")).resolve(System.getProperty("reference.dir", ""));

  @TempDir Path folder;

  @Test
  void theTableStorePageConvergesStatementByStatement() throws IOException {
    List<String> statements =
        Pattern.compile(
                "(?ms)^(CREATE|ALTER|DROP) (TABLE|NAMESPACE) (\\[IF NOT EXISTS]"
                    + " )?tablestore\\..*?$(?=\\s*^(Note|•|Attention|Drop Name))")
            .matcher(Files.readString(SHARED.resolve("reference/table-store-spark.txt")))
            .results()
            .map(found -> found.group().replaceAll("[\\[\\]]", "") + ";\n")
            .toList();
    assertThat(statements).hasSize(9);
    try (PaimonEngine engine = PaimonEngine.onFiles(folder)) {
      TestProject project = new TestProject(folder.resolve("project"), engine);
      List<String> shapes = new ArrayList<>();
      for (int count = 1; count <= statements.size(); count++) {
        project.define("page.sql", String.join("", statements.subList(0, count)));
        project.expect(2, "check", "deletes-data");
        project.expect(0, "apply", "deletes-data");
        if (count == 1) {
          engine.insert(
              "default.OrderTable",
              Map.of(
                  "order_id",
                  "1",
                  "buyer_id",
                  "2",
                  "coupon_info",
                  "[x]",
                  "order_amount",
                  "3.5",
                  "dt",
                  "d",
                  "hh",
                  "h"));
        } else if (count < 7) {
          assertThat(engine.rows("default.OrderTable"))
              .singleElement()
              .asString()
              .contains("coupon_info=[x]");
        }
        shapes.add(engine.describe("default.OrderTable"));
      }

      assertThat(shapes.get(1))
          .contains(
              "key [order_id, dt, hh]",
              "{foo=bar, write-buffer-size=256 MB}",
              "`coupon_info` ARRAY<STRING> NOT NULL");
      assertThat(shapes.get(5))
          .contains(
              "{foo=bar}",
              "`coupon_info` ARRAY<STRING> COMMENT",
              "`buy_count` INT COMMENT 'buy count'",
              "schema 5");
      assertThat(shapes.get(6)).isEqualTo(Engine.ABSENT);
    }
  }

  @Test
  void theTableStorePageConvergesAsYaml() {
    String created =
        """
        table: OrderTable
        columns:
          order_id: long not null
          buyer_id: long not null
          order_amount: double not null
          dt: string not null
          hh: string not null
          coupon_info: list<string> not null
        primaryKey: order_id, dt, hh
        partitioning: dt, hh
        properties: {foo: bar}
        """;
    String added = created.replace("primaryKey", "  buy_count: integer\nprimaryKey");
    String nullable = added.replace("list<string> not null", "list<string>");
    Map<String, String> shapes = new LinkedHashMap<>();
    shapes.put(
        created.replace("foo: bar", "foo: bar, write-buffer-size: 256 MB"),
        "{foo=bar, write-buffer-size=256 MB}");
    shapes.put(created, "{foo=bar}");
    shapes.put(added, "`buy_count` INT");
    shapes.put(nullable, "schema 4");
    shapes.put(
        nullable.replace("integer", "integer comment 'Items'"), "`buy_count` INT COMMENT 'Items'");
    try (PaimonEngine engine = PaimonEngine.onFiles(folder)) {
      TestProject project = new TestProject(folder.resolve("project"), engine);
      project.define("tables.yaml", created);
      project.expect(0, "apply");
      engine.insert(
          "kit_a.OrderTable",
          Map.of(
              "order_id",
              "1",
              "buyer_id",
              "2",
              "coupon_info",
              "[x]",
              "order_amount",
              "3.5",
              "dt",
              "d",
              "hh",
              "h"));
      shapes.forEach(
          (definition, shape) -> {
            project.define("tables.yaml", definition);
            project.expect(0, "apply");
            project.expect(0, "check");

            assertThat(engine.describe("kit_a.OrderTable"))
                .contains(shape, "key [order_id, dt, hh]");
            assertThat(engine.rows("kit_a.OrderTable"))
                .singleElement()
                .asString()
                .contains("coupon_info=[x]");
          });

      assertThat(engine.describe("kit_a.OrderTable"))
          .contains("`coupon_info` ARRAY<STRING>")
          .doesNotContain("ARRAY<STRING> NOT NULL");
    }
  }

  @Test
  void theFlinkJobApplies() throws IOException {
    try (PaimonEngine engine = PaimonEngine.onFiles(folder)) {
      TestProject project = new TestProject(folder.resolve("project"), engine);
      project.define(
          "job.sql", Files.readString(SHARED.resolve("corpus/paimon/flink-cdc-job.sql")));

      assertThat(project.expect(0, "apply").all())
          .contains("1 row statement")
          .doesNotContain("rootpassword", ".products");
      assertThat(engine.shape("my_database.myproducts"))
          .contains("`id` INT NOT NULL", "`name` STRING", "`price` DECIMAL(10, 2)", "key [id]");
    }
  }

  @ParameterizedTest
  @CsvSource({"flink-docs-sql-ddl.sql,flink", "spark-docs-sql-ddl.sql,spark"})
  void eachStatementOfTheManualIsReadOrRefusedByName(String file, String dialect)
      throws IOException {
    TestProject project = new TestProject(folder, PaimonEngine.onFiles(folder));
    project.write(
        "catalog.yaml",
        project.read("catalog.yaml") + "sources: [{path: catalog, dialect: " + dialect + "}]\n");
    List<String> refusals = new ArrayList<>();
    List<String> statements =
        Arrays.stream(
                Files.readString(SHARED.resolve("corpus/paimon/" + file))
                    .replaceAll("(?m)--.*$", "")
                    .split(";"))
            .filter(text -> !text.isBlank())
            .toList();
    for (String statement : statements) {
      // The pages' blocks stand alone, so each gets the table that it alters or copies.
      String model = statement.replaceFirst("(?s).*(?:LIKE|ALTER TABLE) (\\w+).*", "$1");
      project.define(
          "one.sql",
          (model.equals(statement)
                  ? ""
                  : "CREATE TABLE " + model + " (id INT, dt STRING) PARTITIONED BY (dt);\n")
              + statement);
      project
          .run("validate")
          .err()
          .lines()
          .filter(line -> line.contains("error["))
          .forEach(
              line ->
                  refusals.add(line + " <- " + statement.strip().lines().findFirst().orElse("")));
    }

    assertThat(refusals)
        .hasSizeLessThan(statements.size() / 3)
        .allMatch(
            line ->
                line.matches(
                    ".*(AS SELECT|no stated columns|makes partitions as rows arrive|<-"
                        + " .*(\\[TEMPORARY]|<mydb>)).*"));
  }
}
