package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.Connectors;
import dev.catalogascode.commands.ExitCode;
import dev.catalogascode.commands.HistoryCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.commands.Terminal;
import dev.catalogascode.commands.ValidateCommand;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Commands in a project or an installation that is not in order, on the embedded catalog. */
class MishapsTest {
  private static final String TABLE = "table: t\ncolumns:\n  id: integer\n";

  @TempDir private Path folder;
  private TestProject project;

  @BeforeEach
  void apply() {
    project = new TestProject(folder, "provider: iceberg\n");
    project.define("tables.yaml", TABLE + "  note: string\n");
    project.expect(0, "apply");
  }

  @Test
  void historyNeedsNoSoundDefinitions() {
    project.define("tables.yaml", "table: [");
    assertThat(project.run(new HistoryCommand(1), new Options(folder)).out())
        .contains("db.kit_a.t");
  }

  @Test
  void anUpdateGoesThroughALinkAndKeepsPermissions() throws IOException {
    Path link = folder.resolve("catalog/db/kit_a/tables.yaml");
    Path shared = Files.writeString(folder.resolve("shared.txt"), TABLE);
    Files.setPosixFilePermissions(shared, PosixFilePermissions.fromString("rw-rw----"));
    Files.delete(link);
    Files.createSymbolicLink(link, shared);

    project.loseStore();
    project.expect(0, "update");
    assertThat(link).isSymbolicLink();
    assertThat(shared).content().contains("note: string");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(shared)))
        .isEqualTo("rw-rw----");
  }

  @Test
  void aJavaErrorIsADiagnosticAndReplacesTheLastReport() {
    Options options = new Options(folder).reports(folder.resolve("reports"));
    project.run(new PlanCommand(), options);
    assertThat(project.read("reports/plan.md")).contains("No changes");

    Connectors broken =
        Connectors.fromJars(
            name -> {
              throw new NoClassDefFoundError("a/Class");
            });
    assertThat(new PlanCommand().run(options, broken, silent())).isEqualTo(ExitCode.ERROR);
    assertThat(project.read("reports/plan.md"))
        .contains("NoClassDefFoundError")
        .doesNotContain("No changes");
  }

  @Test
  void aShippedConnectorThatIsMissingIsNamed() {
    new ValidateCommand()
        .run(
            new Options(folder).reports(folder.resolve("reports")),
            Connectors.fromJars(name -> List.of()),
            silent());
    assertThat(project.read("reports/validate.json"))
        .contains("broken-install", "catalog-connector-iceberg");
  }

  private static Terminal silent() {
    return new Terminal() {
      @Override
      public void out(String text) {}

      @Override
      public void err(String text) {}
    };
  }
}
