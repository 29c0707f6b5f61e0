package dev.catalogascode.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import dev.catalogascode.testserver.Hive;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a plan says about files, held against the directories themselves. */
class FilesTest {
  @TempDir Path folder;

  private final HiveEngine engine = new HiveEngine(true);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          comment: plain                                           | true  | its files are deleted
          comment: plain                                           | purge | and skip the trash
          properties: {transactional: true}                        | true  | its files are deleted
          external: true                                           | true  | its files stay
          external: true; properties: {external.table.purge: true} | true  | its files are deleted
          """)
  void aDropDoesWhatItsStepSays(String kind, String dropped, String note) {
    TestProject project = new TestProject(folder, engine);
    project.define("tables.yaml", "table: t\ncolumns: {id: long}\n" + kind.replace("; ", "\n"));
    project.expect(0, "apply");
    engine.insert("kit_a.t", Map.of("id", "1"));
    Path files =
        Path.of(engine.describe("kit_a.t").replaceFirst("(?s).*Location: file:(\\S+).*", "$1"));
    project.define("tables.yaml", "table: t\ndropped: " + dropped);

    assertThat(project.expect(0, "apply").out()).contains(note, files.toString());
    assertThat(Files.exists(files)).isEqualTo(note.contains("stay"));
  }

  @Test
  void aDropThatWouldTakeAnotherTablesFilesIsRefused() {
    TestProject project = new TestProject(folder.resolve("project"), engine);
    String outer = "table: wide\ncolumns: {id: long}\nlocation: ../data\n---\n";
    String inner =
        "table: narrow\nexternal: true\ncolumns: {id: long}\nlocation: "
            + folder.resolve("data/narrow")
            + "\n";
    project.define("tables.yaml", outer + inner);
    assertThat(project.expect(0, "apply").out()).contains("dropping it will delete everything in");
    project.define("tables.yaml", "table: wide\ndropped: true\n---\n" + inner);
    assertThat(project.expect(3, "apply", "deletes-data").all())
        .contains("holds files of db.kit_a.narrow");

    project.define("tables.yaml", outer.replace("table: wide", "table: moved\nwas: wide") + inner);
    assertThat(project.expect(3, "apply").all()).contains("Hive would move its files");
  }

  @Test
  void aNewLocationLosesRowsUnlessTheyAreInPartitions() {
    TestProject project = new TestProject(folder.resolve("project"), engine);
    String table =
        "CREATE EXTERNAL TABLE t (id bigint) LOCATION '"
            + folder
            + "/a';\nCREATE EXTERNAL TABLE p (id bigint) PARTITIONED BY (dt string);\n"
            + "ALTER TABLE p ADD PARTITION (dt='x') LOCATION '"
            + folder
            + "/a';\n";
    project.define("v1.hql", table);
    project.expect(0, "apply");
    engine.insert("kit_a.t", Map.of("id", "1"));
    assertThat(engine.rows("kit_a.p")).hasSize(1);
    project.define(
        "v2.hql",
        "ALTER TABLE t SET LOCATION '"
            + folder
            + "/b';\nALTER TABLE p PARTITION (dt='x') SET LOCATION '"
            + folder
            + "/b';");

    assertThat(project.expect(3, "apply").all())
        .contains("the table loses the rows in", "loses the rows in its present location");
    project.expect(0, "apply", "deletes-data");
    assertThat(engine.rows("kit_a.p")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"true, true", "true, false", "false, true", "false, false"})
  void aNewTableInheritsNoRows(boolean external, boolean mayList) {
    engine.run("CREATE EXTERNAL TABLE t (id bigint)");
    engine.insert("kit_a.t", Map.of("id", "1"));
    String files = engine.describe("kit_a.t").replaceFirst("(?s).*Location: file:(\\S+).*", "$1");
    engine.run("DROP TABLE t");
    TestProject project =
        new TestProject(
            folder,
            "provider: hive\nconnection:\n  url: "
                + Hive.server()
                + (mayList ? "" : "?hive.security.command.whitelist=set"));
    String table = "table: t\ncolumns: {id: long}\nexternal: " + external;
    project.define("tables.yaml", table);

    assertThat(project.expect(mayList ? 3 : 1, "apply").all())
        .contains("the files that are left in", files);
    assertThat(HiveEngine.lines("SHOW TABLES IN kit_a")).isEmpty();
    project.define("tables.yaml", table + "\nlocation: " + files);
    project.expect(0, "apply");
    assertThat(engine.rows("kit_a.t")).containsExactly(Map.of("id", "1"));
  }

  @Test
  void aDropSparesAPartitionThatAJobAdded() {
    TestProject project = new TestProject(folder.resolve("project"), engine);
    project.define("v1.hql", "CREATE TABLE t (id bigint) LOCATION '%s/a'".formatted(folder));
    project.expect(0, "apply");
    engine.run(
        """
        CREATE EXTERNAL TABLE kit_a.p (id bigint) PARTITIONED BY (dt string)
        ALTER TABLE kit_a.p ADD PARTITION (dt='x') LOCATION '%s/a/x'
        """
            .formatted(folder));
    project.define("v2.hql", "DROP TABLE t");

    assertThat(project.expect(3, "apply", "deletes-data").all())
        .contains("holds files of db.kit_a.p");
    assertThat(folder.resolve("a/x")).exists();
  }

  @Test
  void aDropSparesTheTablesOfOtherDatabases() {
    TestProject project = new TestProject(folder.resolve("project"), engine);
    project.define(
        "v1.hql",
        "CREATE TABLE t (id bigint) LOCATION '%s/a'; CREATE TABLE p (id bigint) PARTITIONED BY (dt string); ALTER TABLE p ADD PARTITION (dt='x') LOCATION '%s/b'"
            .formatted(folder, folder));
    project.expect(0, "apply");
    engine.run(
        """
        CREATE DATABASE kit_b
        CREATE EXTERNAL TABLE kit_b.a (id bigint) LOCATION '%s/a'
        CREATE EXTERNAL TABLE kit_b.b (id bigint) LOCATION '%s/b'
        """
            .formatted(folder, folder));
    engine.insert("kit_b.a", Map.of("id", "1"));

    for (String drop :
        List.of("DROP TABLE t", "DROP TABLE p", "ALTER TABLE p DROP PARTITION (dt='x')")) {
      project.define("v2.hql", drop);
      assertThat(project.expect(3, "apply", "deletes-data").all())
          .contains("holds files of db.kit_b.");
    }
    assertThat(engine.rows("kit_b.a")).hasSize(1);
  }
}
