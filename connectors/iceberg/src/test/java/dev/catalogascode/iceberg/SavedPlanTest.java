package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.HistoryCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.testkit.Crash;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Saved plans, on the embedded catalog. */
class SavedPlanTest {
  private static final String FIRST =
      "table: t\ncolumns: {id: long, fax: string}\n---\ntable: other\ncolumns: {id: long}\n";
  private static final String SECOND =
      FIRST.replace("fax: string", "added: date") + "---\nview: v\nsql: SELECT 1 AS n\n";

  @TempDir private Path folder;
  private TestProject project;

  @BeforeEach
  void save() {
    project = new TestProject(folder, "provider: iceberg\n");
    project.write("catalog.yaml", project.read("catalog.yaml") + "environments: {test: {}}\n");
    project.define("tables.yaml", FIRST);
    project.expect(0, "apply");
    project.define("tables.yaml", SECOND);
    project.expect(3, "save");
    assertThat(folder.resolve("plan.json")).doesNotExist();
    project.expect(0, "save", "deletes-data");
  }

  @Test
  void itKeepsWhatWasAllowedAndSurvivesReformatting() {
    project.write("plan.json", project.read("plan.json").replace("\n", "\r\n\t"));
    project.define("tables.yaml", "# moved\n\n" + SECOND);
    assertThat(project.expect(0, "apply-saved").out()).contains("deletes-data, allowed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          added: date          | added: long                 | table db.kit_a.t: its steps differ on column added
          SELECT 1             | SELECT 2                    | view db.kit_a.v: its steps differ on sql
          columns: {id: long}  | dropped: purge              | table db.kit_a.other: its steps differ on the whole object
          added: date          | added: date, fax: string    | its steps differ on column fax
          """)
  void filesThatChangeMakeItStale(String from, String to, String reason) {
    project.define("tables.yaml", SECOND.replace(from, to));
    assertThat(project.expect(4, "apply-saved").err()).contains(reason);
    assertThat(project.expect(0, "plan", "deletes-data").out()).contains("+ column added");
  }

  @Test
  void soDoAChangeToATableWithNoStepAndAnotherConnection() {
    project.define("tables.yaml", SECOND.replace("{id: long}", "{id: long, n: long}"));
    project.run(new ApplyCommand(true), new Options(folder).select("db.kit_a.other"));
    assertThat(project.expect(4, "apply-saved").err())
        .contains("table db.kit_a.other: it has changed")
        .doesNotContain("kit_a.t:");
    project.configure("connection: {type: jdbc, uri: 'jdbc:sqlite:elsewhere.db', warehouse: w}\n");
    assertThat(project.expect(4, "apply-saved").err())
        .contains("the connection of db: it has changed", "table db.kit_a.t: it is gone");
  }

  @Test
  void oneThatIsUsedUpDoesNotUndoLaterWork() {
    project.expect(0, "apply-saved");
    project.define("tables.yaml", FIRST);
    project.expect(0, "apply", "deletes-data");
    project.define("tables.yaml", SECOND);
    assertThat(project.expect(4, "apply-saved").err())
        .contains("changed after an earlier apply of this plan");
  }

  @Test
  void oneThatIsEditedDamagedOrForAnotherEnvironmentIsRefused() {
    assertThat(
            project
                .run(
                    new ApplyCommand(folder.resolve("plan.json")),
                    new Options(folder).environment("test"))
                .err())
        .contains("saved for the environment local, not test");
    String saved = project.read("plan.json");
    Map.of(
            saved.replace("- column fax", "+ column fax"),
            "has been edited",
            saved.substring(0, 200),
            "cut short",
            "[]",
            "is not a saved plan",
            saved.replace("\"planFormatVersion\": 1", "\"planFormatVersion\": 2"),
            "has format 2")
        .forEach(
            (text, message) -> {
              project.write("plan.json", text);
              assertThat(project.expect(1, "apply-saved").err()).contains(message);
            });
  }

  @Test
  void aFailedStepExcusesNoOtherChange() {
    Crash.BEFORE_THE_CALL.at(2, folder, () -> project.run("apply-saved").all());
    project.define("tables.yaml", SECOND.replace(", added: date", ""));
    assertThat(project.expect(4, "apply-saved").err())
        .contains("column added changed after an earlier apply");
    project.define("tables.yaml", FIRST.replace("fax: string", "fax: string comment 'in use'"));
    project.run(new ApplyCommand(true), new Options(folder).select("db.kit_a.t"));
    project.define("tables.yaml", SECOND);
    assertThat(project.expect(4, "apply-saved").err())
        .contains("column fax changed after an earlier apply");
  }

  @Test
  void aNewTablesOrderAndAnAddressFromASecretAreReviewedToo() {
    project.configure(
        "connection: {type: jdbc, uri: '${file:uri}', warehouse: w, jdbc.schema-version: V1}\n");
    project.write("uri", "jdbc:sqlite:one.db");
    project.expect(0, "save");
    project.write("uri", "jdbc:sqlite:two.db");
    project.define("tables.yaml", SECOND.replace("id: long, added: date", "added: date, id: long"));
    assertThat(project.expect(4, "apply-saved").err())
        .contains("differ on order of columns", "the connection of db");
  }

  @ParameterizedTest
  @ValueSource(strings = {"catalog.yaml", "catalog/plan.json", "."})
  void itIsNotSavedOverOrAmongTheProjectsFiles(String target) {
    assertThat(
            project
                .run(
                    new PlanCommand(folder.resolve(target)),
                    new Options(folder).allow("deletes-data"))
                .err())
        .containsPattern("is not a saved plan|read as a definition");
    project.expect(0, "apply-saved");
  }

  @Test
  void theHistoryHasTheUserTheCommitAndTheSteps() {
    project.write(".git/HEAD", "ref: refs/heads/main\n");
    project.write(
        ".git/packed-refs",
        "# pack-refs\n"
            + "1".repeat(40)
            + " refs/heads/other\n"
            + "a".repeat(40)
            + " refs/heads/main\n");
    project.expect(0, "apply-saved");
    assertThat(project.run(new HistoryCommand(1), new Options(folder)).out())
        .containsSubsequence(
            "Apply 2, done",
            System.getProperty("user.name"),
            "commit aaaaaaaaaaaa, saved plan",
            "done    ~ table db.kit_a.t; - column fax",
            "And 1 older");
    assertThat(project.run(new HistoryCommand(1), new Options(folder).format("json")).out())
        .contains("\"commit\": \"" + "a".repeat(40) + "\"");
  }
}
