package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.store.file.schema.SchemaManager;
import org.apache.flink.table.store.file.schema.UpdateSchema;
import org.apache.flink.table.store.table.FileStoreTable;
import org.apache.flink.table.store.table.FileStoreTableFactory;
import org.apache.flink.table.store.table.sink.TableWrite;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableStoreTest {
  @TempDir Path folder;

  private void writeWithTableStore() throws Exception {
    org.apache.flink.core.fs.Path path =
        new org.apache.flink.core.fs.Path(folder.resolve("warehouse/kit_a.db/orders").toUri());
    new SchemaManager(path)
        .commitNewVersion(
            new UpdateSchema(
                RowType.of(
                    new LogicalType[] {
                      new BigIntType(false), new IntType(), VarCharType.STRING_TYPE.copy(false)
                    },
                    new String[] {"id", "amount", "dt"}),
                List.of("dt"),
                List.of("id", "dt"),
                new HashMap<>(Map.of("foo", "bar")),
                "Old orders"));
    FileStoreTable table = FileStoreTableFactory.create(path);
    TableWrite write = table.newWrite();
    write.write(GenericRowData.of(1L, 10, StringData.fromString("a")));
    write.write(GenericRowData.of(2L, 20, StringData.fromString("b")));
    table.newCommit("test").commit("1", write.prepareCommit(true));
    write.close();
  }

  @Test
  void aTableOfTableStoreIsImportedAndAltered() throws Exception {
    writeWithTableStore();
    try (PaimonEngine engine = PaimonEngine.onFiles(folder)) {
      TestProject project = new TestProject(folder.resolve("project"), engine);
      project.expect(0, "import");
      project.expect(0, "check");
      String imported = project.read("catalog/db/kit_a/orders.yaml");
      assertThat(imported)
          .contains(
              "comment: Old orders",
              "primaryKey: id, dt",
              "partitioning: dt",
              "foo: bar",
              "distribution: hash into 1");

      project.define(
          "orders.yaml",
          imported.replace("amount: integer", "total: long was amount\n  note: string"));
      project.expect(0, "apply");

      assertThat(engine.rows("kit_a.orders"))
          .containsExactlyInAnyOrder(
              Map.of("id", "1", "total", "10", "note", "null", "dt", "a"),
              Map.of("id", "2", "total", "20", "note", "null", "dt", "b"));
    }
  }
}
