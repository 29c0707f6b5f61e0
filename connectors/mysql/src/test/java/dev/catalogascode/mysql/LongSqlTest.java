package dev.catalogascode.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** SQL that is deeper than the stack ends in a diagnostic, or is left to the server. */
@Tag("slow")
class LongSqlTest {
  private static final String TABLE = "table: v0\ncolumns: {a: long}\n";

  private TestProject project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new TestProject(folder, "provider: mysql\n");
  }

  @Test
  void longChecksAreComparedAsText() {
    project.define(
        "tables.yaml",
        TABLE
            + "constraints:\n  sum: check ("
            + "a + ".repeat(5000)
            + "a)\n  odd: check ("
            + "not ".repeat(30_000)
            + "a)");
    assertThat(project.expect(0, "validate").err()).isEmpty();
  }

  @Test
  void deepViewsAreUnverified() {
    project.define(
        "tables.yaml", TABLE + "---\nview: v\nsql: SELECT 1" + " UNION SELECT 1".repeat(10_000));
    assertThat(project.expect(0, "validate").err())
        .contains("warning[unverified]", "nested too deeply");
  }

  @Test
  void longChainsOfViewsAreRefused() {
    project.define(
        "tables.yaml",
        IntStream.range(0, 1000)
            .mapToObj(i -> "---\nview: v" + (i + 1) + "\nsql: SELECT a FROM v" + i + "\n")
            .collect(Collectors.joining("", TABLE, "")));
    assertThat(project.expect(1, "validate").err()).contains("a chain of more than 100 views");
  }
}
