package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.FilesetKit;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class PaimonFilesetsTest extends FilesetKit {
  @Override
  protected String catalog() {
    return "provider: paimon\nconnection: {warehouse: '" + warehouse() + "'}\n";
  }

  @Override
  protected Path directory() {
    return warehouse().resolve("kit_a.db/t");
  }

  @Test
  void aProjectWithNoSuchCatalogKnowsTheTableByItsFiles() {
    applyElsewhere(0, fileset("managed", directory().getParent()));
    apply(0, table());

    assertThat(applyElsewhere(3, DROPPED)).contains("belongs to a Paimon table");
    applyElsewhere(0, fileset("external", directory().getParent()));
    applyElsewhere(0, DROPPED);
    for (Path location : new Path[] {warehouse(), directory().resolve("more")}) {
      assertThat(applyElsewhere(3, fileset("managed", location)))
          .contains("belongs to a Paimon table");
    }
    assertThat(directory()).isNotEmptyDirectory();
  }

  @Test
  void aDatabaseIsNotDroppedWhileItHoldsAFileset() {
    String beside = fileset("managed", warehouse().resolve("kit_a.db/exports"));
    apply(0, table() + beside);

    assertThat(apply(3, "schema: db.kit_a\ndropped: true\n" + beside))
        .contains("cannot drop schema db.kit_a", "holds the files of fileset files.raw.f");
    assertThat(warehouse().resolve("kit_a.db/exports")).exists();
  }
}
