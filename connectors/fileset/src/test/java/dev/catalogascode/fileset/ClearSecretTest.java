package dev.catalogascode.fileset;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store of format 3 may hold a secret in clear, and a saved plan its fingerprint. */
class ClearSecretTest {
  private static String fixture(String name) throws IOException {
    try (InputStream file = ClearSecretTest.class.getResourceAsStream("clear-secret/" + name)) {
      return new String(file.readAllBytes(), UTF_8);
    }
  }

  @Test
  void thePlanAppliesAndTheSecretLeavesTheStore(@TempDir Path root)
      throws IOException, SQLException {
    TestProject project = new TestProject(root, "provider: fileset\n");
    project.define("tables.yaml", fixture("tables.yaml"));
    project.write("plan.json", fixture("plan.json"));
    Path store = Files.createDirectories(root.resolve(".catalog/local")).resolve("store.db");
    try (Connection file = DriverManager.getConnection("jdbc:sqlite:" + store);
        Statement sql = file.createStatement()) {
      sql.executeUpdate(fixture("store.sql"));
    }
    assertThat(project.expect(0, "apply-saved").out())
        .contains("+ comment 'Scans'")
        .doesNotContain("property");
    assertThat(Files.readString(store, StandardCharsets.ISO_8859_1))
        .contains("Scans")
        .doesNotContain("c4nary");
    project.define("tables.yaml", fixture("tables.yaml").replace("c4nary", "rotated"));
    project.expect(2, "check");
  }
}
