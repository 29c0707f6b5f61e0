package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A table whose options this Paimon cannot use, as another writer may leave it. */
class UnusableTableTest {
  @TempDir private Path folder;

  @Test
  void itIsReportedBeforeAnyStep() {
    TestProject project = new TestProject(folder, "provider: paimon\n");
    project.define("tables.yaml", "table: t\ncolumns: {id: long}\nformat: avro\n");
    project.expect(0, "apply");
    String schema = ".catalog/local/db/warehouse/kit_a.db/t/schema/schema-0";
    project.write(schema, project.read(schema).replace("avro", "unknown"));
    assertThat(project.expect(1, "plan").err()).contains("unreadable-object");
  }
}
