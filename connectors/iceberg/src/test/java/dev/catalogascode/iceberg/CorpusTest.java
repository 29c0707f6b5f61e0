package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("reference")
class CorpusTest {
  private static final Path CORPUS =
      Path.of(System.getProperty("project.root"))
          .resolve(System.getProperty("reference.dir", ""))
          .resolve("corpus/iceberg");

  /** The fixtures' statements stand alone, so each gets a table with what they name. */
  private static final String SAMPLE =
      """
      CREATE TABLE db.db.sample (id bigint NOT NULL, data string NOT NULL, category string, catalog string, ts timestamp, measurement float, col int, other_column int,
        nested struct<col: int, other_col: int>, location struct<lat: double>, %s) PARTITIONED BY (%s);
      """;

  @TempDir Path folder;

  @Test
  void partitionEvolutionApplies() throws IOException {
    try (IcebergEngine engine = new IcebergEngine(folder)) {
      TestProject project = new TestProject(folder.resolve("project"), engine);
      project.define(
          "test.sql", Files.readString(CORPUS.resolve("duckdb-partition-evolution.sql")));

      assertThat(project.expect(0, "apply").all()).contains("2 row statement");
      assertThat(engine.describe("default.complicated_partitioned_table"))
          .contains(
              "ts: optional timestamptz",
              "customer: optional string",
              "month(2)",
              "write.update.mode=merge-on-read")
          .doesNotContain("year(");
    }
  }

  @ParameterizedTest
  @CsvSource({"sqlfluff-create-table.sql,1", "sqlfluff-alter-table.sql,0"})
  void eachStatementIsReadOrRefusedByName(String file, int refused) throws IOException {
    TestProject project = new TestProject(folder.resolve("project"), new IcebergEngine(folder));
    List<String> refusals = new ArrayList<>();
    List<String> statements =
        Arrays.stream(
                Files.readString(CORPUS.resolve(file))
                    .replaceAll("(?m)--.*$", "")
                    .replace("prod.", "db.")
                    .split(";"))
            .filter(text -> !text.isBlank())
            .toList();
    for (String statement : statements) {
      String extra =
          statement.contains("point.")
              ? "point struct<z0: int" + (statement.contains("DROP") ? ", z: int>" : ">")
              : statement.contains("points.value")
                  ? "points map<int, struct<a: int>>"
                  : statement.contains("points.") ? "points array<struct<x: int>>" : "z int";
      String layout =
          statement.matches("(?s).*(DROP|REPLACE) PARTITION.*")
              ? "catalog, bucket(16, id), truncate(4, data), "
                  + (statement.contains("years") ? "years(ts)" : "days(ts)")
              : "col";
      String start =
          file.contains("create")
              ? ""
              : SAMPLE.formatted(extra, layout)
                  + (statement.contains("FIELD shard")
                      ? "ALTER TABLE db.db.sample ADD PARTITION FIELD bucket(8, col) AS shard;"
                      : "");
      project.define("one.sql", start + statement);
      project
          .run("validate")
          .err()
          .lines()
          .filter(line -> line.contains("error["))
          .forEach(line -> refusals.add(line + " <- " + statement.strip()));
    }

    assertThat(statements).hasSizeGreaterThan(3);
    assertThat(refusals).hasSize(refused).allMatch(line -> line.contains("no stated columns"));
  }
}
