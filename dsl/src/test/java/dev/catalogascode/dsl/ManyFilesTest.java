package dev.catalogascode.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files are read on several threads, and nothing may show it. */
class ManyFilesTest {
  private static final int FILES = 300;

  private Projects project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Projects(folder);
    IntStream.range(0, FILES).forEach(i -> write(i, "table: t" + i + "\ncolumns: {a: long}\n"));
  }

  private void write(int number, String text) {
    project.with("catalog/lake/s/f" + number + ".yaml", text);
  }

  @Test
  void declarationsKeepTheOrderOfTheirFilesWhateverTheirSize() {
    write(7, "table: t7\ncolumns: {a: long}\n" + "# padding\n".repeat(30_000));

    assertThat(project.all().stream().map(declaration -> declaration.id().name().last()))
        .containsExactlyElementsOf(IntStream.range(0, FILES).mapToObj(i -> "t" + i).toList());
  }

  @Test
  void faultsAreReportedOnceAndTheLaterFileIsTheDuplicate() {
    write(10, "table: t10\ncolumns: {a: long}\n---\ntable: other\ncolumns: {a: varchar}\n");
    write(200, "table: t10\ncolumns: {a: long}\n");

    assertThat(project.findings())
        .satisfiesExactly(
            first -> assertThat(first).contains("bad-type"),
            second ->
                assertThat(second)
                    .contains("duplicate-object", "declared at catalog/lake/s/f10.yaml"));
  }
}
