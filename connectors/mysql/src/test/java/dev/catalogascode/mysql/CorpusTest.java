package dev.catalogascode.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Public schemas, with their databases renamed to the one that tests may use. */
@Tag("reference")
class CorpusTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "sakila-schema",
        "quartz-innodb",
        "mediawiki-echo-tables-generated",
        "hive-metastore-mysqldump"
      })
  void fileGivesWhatTheServerMakesOfIt(String name, @TempDir Path folder) throws IOException {
    Path shared =
        Path.of(System.getProperty("project.root")).resolve(System.getProperty("reference.dir"));
    String script =
        Files.readString(shared.resolve("corpus/mysql/" + name + ".sql"))
            .replaceAll("\\b(sakila|metastore)\\b", "kit_a");
    Map<String, String> loaded;
    TestProject imported;
    try (MysqlEngine engine = new MysqlEngine()) {
      engine.execute(
          script.contains("CREATE DATABASE")
              ? "CREATE DATABASE kit_a CHARACTER SET latin1"
              : "DO 0");
      engine.run(script);
      loaded = tables(engine);
      TestProject project = new TestProject(folder.resolve("adopted"), engine);
      project.define("schema.sql", script);
      assertThat(project.expect(0, "plan").out())
          .doesNotContainPattern("(?m)^[-+~] (table|schema)");
      imported = new TestProject(folder.resolve("imported"), engine);
      imported.expect(0, "import");
      imported.expect(0, "check");
    }
    assertThat(loaded).hasSizeGreaterThan(3);
    try (MysqlEngine engine = new MysqlEngine()) {
      TestProject project = new TestProject(folder.resolve("applied"), engine);
      project.define("schema.sql", script);
      project.expect(0, "apply");
      project.expect(0, "check");
      assertThat(tables(engine)).isEqualTo(loaded);
    }
    try (MysqlEngine engine = new MysqlEngine()) {
      imported.expect(0, "apply");
      assertThat(tables(engine)).isEqualTo(loaded);
    }
  }

  private static Map<String, String> tables(MysqlEngine engine) {
    return engine.tables("kit_a").stream()
        .collect(
            Collectors.toMap(
                name -> name,
                name -> engine.describe("kit_a." + name).replaceAll(" AUTO_INCREMENT=\\d+", "")));
  }
}
