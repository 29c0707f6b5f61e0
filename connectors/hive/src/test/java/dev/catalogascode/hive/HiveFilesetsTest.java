package dev.catalogascode.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.FilesetKit;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class HiveFilesetsTest extends FilesetKit {
  @Override
  protected String catalog() {
    return new HiveEngine(true).catalogSettings();
  }

  @Override
  protected String table() {
    return "schema: db.kit_a\nlocation: " + directory().getParent() + "\n---\n" + super.table();
  }

  @Override
  protected Path directory() {
    return warehouse().resolve("a/t");
  }

  @Test
  void aPartitionElsewhereIsTheTablesToo() {
    Path data = folder.resolve("data");
    apply(0, table() + fileset("managed", data));
    HiveEngine.query("CREATE EXTERNAL TABLE kit_a.p (id int) PARTITIONED BY (d string)");
    HiveEngine.query("ALTER TABLE kit_a.p ADD PARTITION (d='1') LOCATION 'file:" + data + "/1'");

    assertThat(apply(3, table() + DROPPED)).contains("table db.kit_a.p");
    assertThat(data.resolve("1")).exists();
  }

  @Test
  void aPartitionIsNotDroppedWhileItHoldsAFileset() {
    Path data = folder.resolve("data");
    String partitioned =
        "table: t\ncolumns: {id: long, d: string}\npartitioning: [d]\npartitions:\n";
    String beside = fileset("external", data.resolve("exports"));
    apply(
        0,
        partitioned
            + "  one: {type: identity, fieldNames: [[d]], values: [{type: literal, dataType:"
            + " string, value: a}], properties: {location: 'file:"
            + data
            + "'}}\n"
            + beside);
    project.write(data.resolve("exports/x.txt").toString(), "rows");

    assertThat(apply(3, partitioned + "  one: dropped\n" + beside))
        .contains("cannot drop partition one", "fileset files.raw.f");
    assertThat(data.resolve("exports/x.txt")).exists();
  }
}
