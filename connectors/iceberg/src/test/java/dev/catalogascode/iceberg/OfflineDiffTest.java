package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineDiffTest {
  @Test
  void relativeLocationStartsFromTheProject(@TempDir Path folder) {
    TestProject base = new TestProject(folder.resolve("base"), "provider: iceberg");
    base.define("tables.yaml", "table: t\ncolumns: {id: long}\nlocation: data/t");
    TestProject head = new TestProject(folder.resolve("head"), "provider: iceberg");
    head.define("tables.yaml", "table: t\ndropped: true");

    assertThat(head.run(new DiffCommand(base.root().toString()), new Options(head.root())).out())
        .contains(head.root().resolve("data/t").toString());
  }
}
