package dev.catalogascode.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineDiffTest {
  private static final String CLICKS = "table: clicks\ncolumns: {id: long, url: string}\n";

  @TempDir private Path folder;

  private String diff(String before, String after) {
    TestProject base = new TestProject(folder.resolve("base"), "provider: hive");
    base.define("tables.yaml", before);
    TestProject head = new TestProject(folder.resolve("head"), "provider: hive");
    head.define("tables.yaml", after);
    return head.run(
            new DiffCommand(base.root().toString()), new Options(head.root()).format("markdown"))
        .out();
  }

  @Test
  void saysWhatBecomesOfFiles() {
    String dropped = "table: clicks\ndropped: true";
    assertThat(diff(CLICKS, dropped)).contains("its files are deleted from its directory");
    assertThat(diff(CLICKS + "external: true\nlocation: /data/c", dropped))
        .contains("its files stay in `/data/c`");
    assertThat(diff(CLICKS, CLICKS.replace("clicks", "hits") + "was: clicks"))
        .startsWith("**Has hazards.**")
        .contains("its files move");
  }

  @Test
  void relativeLocationStartsFromTheProject() {
    String external = CLICKS + "external: true\nlocation: ";
    assertThat(diff(external + "data/c", external + "file:" + folder.resolve("head/data/c")))
        .startsWith("**No changes.**");
  }

  @Test
  void removedPropertyOfADatabaseIsLeftAlone() {
    assertThat(diff("schema: db.kit_a\nproperties: {team: a}", "schema: db.kit_a"))
        .startsWith("**No changes.**")
        .contains("<summary>Left alone</summary>");
  }

  @Test
  void secretsStayOutOfTheStatements() {
    assertThat(diff(CLICKS, CLICKS + "properties: {jdbc.password: hunter2}"))
        .contains("('jdbc.password'='****')", "its statements hold a secret")
        .doesNotContain("hunter2");
    assertThat(diff(CLICKS, CLICKS + "properties: {source: 'ftp://ann:hunter2@example.com'}"))
        .contains("ALTER TABLE")
        .doesNotContain("hunter2");
  }
}
