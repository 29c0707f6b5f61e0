package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.HistoryCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What users have stored keeps opening. These fixtures never change: a new format gets new ones.
 */
class FormatsTest {
  @TempDir private Path folder;
  private TestProject project;

  private static String fixture(String name) throws IOException {
    try (InputStream file = FormatsTest.class.getResourceAsStream("format-1/" + name)) {
      return new String(file.readAllBytes(), StandardCharsets.UTF_8);
    }
  }

  @BeforeEach
  void applyTheSavedPlan() throws IOException {
    project = new TestProject(folder, "");
    for (String name : List.of("catalog.yaml", "tables.yaml", "plan.json")) {
      project.write(name, fixture(name));
    }
    assertThat(project.expect(0, "apply-saved").out())
        .contains("+ comment 'For sales'", "Applied: 2 created");
  }

  @Test
  void aPlanThatKnowsNoPartitionNamesOrNewerEnginePropertiesApplies() throws IOException {
    // The partition field keeps the name at_day, which is no longer the usual one.
    String tables = fixture("renamed.yaml");
    project.write("tables.yaml", tables);
    project.expect(0, "apply");
    project.write("plan.json", fixture("plan-after-rename.json"));
    project.write("tables.yaml", tables.replace("day(placed)", "[day(placed) as other, id]"));
    assertThat(project.expect(4, "apply-saved").err()).contains("steps differ on partitioning");
    project.write("tables.yaml", tables.replace("day(placed)", "[day(placed), id]"));
    assertThat(project.expect(0, "apply-saved").out()).contains("day(placed) as at_day, id");
    project.expect(0, "check");
  }

  @Test
  void aStoreOfFormatThreeOpens() throws IOException, SQLException {
    project.loseStore();
    try (Connection store =
            DriverManager.getConnection(
                "jdbc:sqlite:" + folder.resolve(".catalog/local/store.db"));
        Statement sql = store.createStatement()) {
      sql.executeUpdate(fixture("store-3.sql"));
    }
    assertThat(project.run(new HistoryCommand(5), new Options(folder)).out())
        .contains("Apply 1, done", "by ci", "+ table lake.sales.orders");
    project.write(
        "tables.yaml", fixture("tables.yaml").replace(", fax: string", "").replace("For", "By"));
    assertThat(project.expect(3, "plan").out()).contains("- column fax").doesNotContain("drift");
    project.expect(0, "apply", "deletes-data");
    assertThat(project.run(new HistoryCommand(5), new Options(folder)).out())
        .contains("Apply 2, done", "Apply 1, done");
  }
}
