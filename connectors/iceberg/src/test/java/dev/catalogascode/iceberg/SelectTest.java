package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plans for a part of a project. */
class SelectTest {
  private static final String FILES =
      """
      tag: pii
      ---
      tag: unused
      ---
      table: t
      columns: {id: long tags(pii)}
      ---
      view: every
      sql: SELECT * FROM t
      ---
      table: kit_b.u
      tags: [unused]
      columns: {id: long}
      ---
      role: reader
      grants: {db.kit_b.u: [SELECT_TABLE]}
      """;

  @TempDir private Path folder;
  private TestProject project;

  @BeforeEach
  void define() {
    project = new TestProject(folder, "provider: iceberg\n");
    project.define("tables.yaml", FILES);
  }

  private List<String> apply(String glob) {
    TestProject.Result result =
        project.run(new ApplyCommand(true), new Options(folder).select(glob).allow("deletes-data"));
    assertThat(result.exitCode()).as(result.all()).isZero();
    return result
        .out()
        .lines()
        .filter(line -> line.matches("[-+~] .*"))
        .map(line -> String.join(" ", List.of(line.split(" +")).subList(0, 3)))
        .toList();
  }

  @Test
  void aPartComesWithWhatItDependsOnAndNeedsNoOtherCatalog() {
    project.write(
        "catalog.yaml",
        project.read("catalog.yaml")
            + "  far: {provider: iceberg, connection: {token: '${env:NEVER_SET}'}}\n");
    assertThat(apply("db.kit_a.every"))
        .containsExactly(
            "+ schema db.kit_a",
            "+ table db.kit_a.t",
            "+ view db.kit_a.every",
            "+ tag pii",
            "~ table db.kit_a.t");
    assertThat(apply("role:reader"))
        .containsExactly(
            "+ schema db.kit_b",
            "+ table db.kit_b.u",
            "+ tag unused",
            "~ table db.kit_b.u",
            "+ role reader");
  }

  @Test
  void whatIsLeftOutIsNeitherChangedNorForgotten() {
    project.expect(0, "apply");
    project.configure("undeclared: drop\n");
    project.define(
        "tables.yaml",
        "tag: pii\n"
            + "---\n"
            + "table: t\n"
            + "columns: {id: long tags(pii), added: date}\n"
            + "---\n"
            + "view: every\n"
            + "sql: SELECT * FROM t\n");
    assertThat(apply("db.kit_a.t")).containsExactly("~ table db.kit_a.t");
    assertThat(project.expect(3, "plan").out())
        .contains(
            "~ view  db.kit_a.every", "- table db.kit_b.u", "- tag   unused", "- role  reader");
    assertThat(apply("db.kit_b.*")).containsExactly("- table db.kit_b.u");
  }

  @Test
  void aTagThatIsRenamedOrDroppedTakesItsUsesAlong() {
    project.expect(0, "apply");
    project.define(
        "tables.yaml",
        FILES
            .replace("tag: pii", "tag: personal\nwas: pii")
            .replace("(pii)", "(personal)")
            .replace("tag: unused\n---\n", "")
            .replace("tags: [unused]\n", ""));
    assertThat(apply("tag:*")).containsExactly("~ tag personal", "- tag unused");
    project.expect(0, "check");
  }

  @Test
  void aViewThatWouldBreakStillStopsItAndAMisspelledPatternIsAnError() {
    project.define("tables.yaml", FILES.replace("SELECT *", "SELECT gone"));
    assertThat(project.run(new PlanCommand(), new Options(folder).select("db.kit_a.t")).err())
        .contains("reads the column gone");
    assertThat(
            project
                .run(new PlanCommand(), new Options(folder).select("db.kit_b.u").select("lake.*"))
                .err())
        .contains("error[no-match]: nothing that the project manages matches \"lake.*\"");
  }
}
