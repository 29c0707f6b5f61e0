package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.HistoryCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.Crash;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Applies with enough new tables for them to be created at once, on the embedded catalog. */
class ManyTablesTest {
  private static final int TABLES = 20;

  @TempDir private Path folder;
  private TestProject project;

  @BeforeEach
  void declare() {
    project = new TestProject(folder, "provider: iceberg\n");
    project.define("first.yaml", "table: first\ncolumns: {id: long}\n");
    project.expect(0, "apply");
    project.define(
        "tables.yaml",
        IntStream.range(10, 10 + TABLES)
            .mapToObj(i -> "table: t" + i + "\ncolumns: {id: long, c" + i + ": date}\n")
            .collect(Collectors.joining("---\n")));
  }

  @Test
  void eachIsCreatedAndRecorded() throws SQLException {
    assertThat(project.expect(0, "apply").out()).contains("Applied: 20 created");
    assertThat(tablesInEngine()).isEqualTo(TABLES + 1);
    project.expect(0, "check");
    project.define("tables.yaml", "");
    assertThat(project.expect(3, "plan").out()).contains("20 to remove");
  }

  @Test
  void aFailureEndsTheApplyAfterItsBatchWithATrueReport() throws SQLException, IOException {
    String obstacle = ".catalog/local/db/warehouse/kit_a/t12";
    project.write(obstacle, "a file where the table's folder belongs");
    assertThat(project.expect(1, "apply").out().replaceAll(" +", " "))
        .contains(
            "Stopped after 7 of 20 steps",
            "failed + table db.kit_a.t12",
            "done + table db.kit_a.t17",
            "not started + table db.kit_a.t18");
    assertThat(tablesInEngine()).isEqualTo(7 + 1);
    Files.delete(folder.resolve(obstacle));
    assertThat(project.expect(0, "apply").out()).contains("Applied: 13 created");
  }

  @Test
  void aCrashAfterABatchHasRunLeavesOnlyTheRest() throws SQLException {
    Crash.AFTER_THE_CALL.at(11, folder, () -> project.run("apply").all());
    assertThat(tablesInEngine()).isEqualTo(16 + 1);
    assertThat(project.expect(0, "apply").out()).contains("Applied: 4 created");
    assertThat(
            project
                .run(new HistoryCommand(5), new Options(folder).format("json"))
                .out()
                .split("\"outcome\": \"done\"", -1))
        .as("the steps of three applies, and the two applies that ended")
        .hasSize(1 + (2 + 16 + 4) + 2);
    project.define("tables.yaml", "");
    assertThat(project.expect(3, "plan").out()).contains("20 to remove");
  }

  @Test
  void aBatchThatCannotBeRecordedDoesNotRun() throws SQLException {
    Crash.BEFORE_THE_RECORD.at(11, folder, () -> project.run("apply").all());
    assertThat(tablesInEngine()).isEqualTo(8 + 1);
    assertThat(project.expect(0, "apply").out()).contains("Applied: 12 created");
  }

  @Test
  void theConnectionCanMakeThemTakeTurns() {
    String connection =
        "connection: {uri: 'jdbc:sqlite:other.db', type: jdbc, warehouse: w, parallelCreates:"
            + " %d}\n";
    project.configure(connection.formatted(0));
    assertThat(project.expect(1, "plan").err()).contains("parallelCreates is not a number");
    project.configure(connection.formatted(1));
    project.write("w/kit_a/t12", "a file where the table's folder belongs");
    assertThat(project.expect(1, "apply").out().replaceAll(" +", " "))
        .contains("failed + table db.kit_a.t12", "not started + table db.kit_a.t13");
  }

  @Test
  void tablesMayShareANewFolder() throws SQLException {
    project.define(
        "tables.yaml",
        IntStream.range(100, 180)
            .mapToObj(
                i ->
                    "table: t"
                        + i
                        + "\nlocation: shared/"
                        + (i - 100) / 8
                        + "\ncolumns: {id: long}\n")
            .collect(Collectors.joining("---\n")));
    project.expect(0, "apply");
    assertThat(tablesInEngine()).isEqualTo(80 + 1);
  }

  private int tablesInEngine() throws SQLException {
    try (Connection catalog =
            DriverManager.getConnection(
                "jdbc:sqlite:" + folder.resolve(".catalog/local/db/catalog.db"));
        Statement sql = catalog.createStatement();
        ResultSet count = sql.executeQuery("SELECT count(*) FROM iceberg_tables")) {
      return count.getInt(1);
    }
  }
}
