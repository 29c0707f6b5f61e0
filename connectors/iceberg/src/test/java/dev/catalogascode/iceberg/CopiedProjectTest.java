package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopiedProjectTest {
  private static final String TABLE = "table: t\ncolumns: {id: long}\n";
  private static final String PLACED = "---\ntable: u\nlocation: data/u\ncolumns: {id: long}\n";
  private static final String VIEW = "---\nview: v\nsql: SELECT 1 AS n\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "connection: {uri: 'jdbc:sqlite:lake.db', warehouse: lake, jdbc.schema-version: V1}\n"
      })
  void aCopyNeverWritesOrDeletesTheOriginalsFiles(String connection) throws IOException {
    String settings = "provider: iceberg\n" + connection;
    TestProject original = new TestProject(folder.resolve("original"), settings);
    original.define("tables.yaml", TABLE + PLACED + VIEW);
    original.expect(0, "apply");
    List<Path> files = files(original.root());
    for (Path file : files) {
      Files.copy(file, folder.resolve("copy").resolve(original.root().relativize(file)));
    }
    TestProject copy = new TestProject(folder.resolve("copy"), settings);

    copy.define(
        "tables.yaml", TABLE.replace("long", "long, n: date") + PLACED + VIEW.replace("1", "2"));
    assertThat(copy.expect(3, "apply").all())
        .contains(
            "cannot change db.kit_a.t", "cannot change db.kit_a.u", "cannot change db.kit_a.v")
        .contains("its files belong to " + original.root().toRealPath());
    copy.define(
        "tables.yaml", "table: u\ndropped: purge\n---\nview: v\ndropped: true\n---\n" + TABLE);
    assertThat(copy.expect(3, "apply").all())
        .contains("cannot change db.kit_a.u", "cannot change db.kit_a.v");

    String released = "table: t\ndropped: true\n---\ntable: u\nreleased: true\n" + VIEW + "---\n";
    copy.define("tables.yaml", released + "table: own\ncolumns: {id: long}");
    copy.expect(0, "apply");
    copy.define("tables.yaml", released + "table: own\ncolumns: {id: long, n: date}");
    copy.expect(0, "apply");
    assertThat(files(original.root())).isEqualTo(files);
    original.expect(0, "check");
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.sorted().toList();
    }
  }
}
