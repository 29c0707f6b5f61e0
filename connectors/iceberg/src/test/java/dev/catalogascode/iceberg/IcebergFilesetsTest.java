package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.FilesetKit;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class IcebergFilesetsTest extends FilesetKit {
  @Override
  protected String catalog() {
    return "provider: iceberg\nconnection: {type: jdbc, uri: 'jdbc:sqlite:%s', warehouse: '%s'}\n"
        .formatted(folder.resolve("catalog.db"), warehouse());
  }

  @Override
  protected Path directory() {
    return warehouse().resolve("kit_a/t");
  }

  @Test
  void aProjectWithNoSuchCatalogKnowsTheTableByItsFiles() {
    applyElsewhere(0, fileset("managed", directory().getParent()));
    apply(0, table());

    assertThat(applyElsewhere(3, DROPPED)).contains("belongs to an Iceberg table");
    applyElsewhere(0, fileset("external", directory().getParent()));
    applyElsewhere(0, DROPPED);
    for (Path location : new Path[] {warehouse(), directory().resolve("more")}) {
      assertThat(applyElsewhere(3, fileset("managed", location)))
          .contains("belongs to an Iceberg table");
    }
    assertThat(directory()).isNotEmptyDirectory();
  }

  @Test
  void aDataPathOutsideTheTableIsTheTablesToo() {
    Path data = folder.resolve("data");
    apply(0, fileset("managed", data));
    apply(
        0, table() + "properties: {write.data.path: " + data + "/t}\n" + fileset("managed", data));

    assertThat(apply(3, "table: t\nreleased: true\n" + DROPPED)).contains("table db.kit_a.t");
    assertThat(data).exists();
  }

  @Test
  void aDropThatKeepsTheFilesMayLeaveAFilesetThere() {
    apply(0, table() + fileset("external", directory()));
    apply(0, "table: t\ndropped: true\n" + fileset("external", directory()));

    assertThat(directory()).isNotEmptyDirectory();
  }
}
