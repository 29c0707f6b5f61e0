package dev.catalogascode.fileset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.ConnectionIdentity;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionKeysTest {
  @Test
  void aChangedConnectionIsRefusedOrMakesASavedPlanStale(@TempDir Path folder) {
    ConnectionIdentity.check(
        folder,
        "provider: fileset\nlocation: data\nconnection: {hadoop.fs.trash.interval: '0'}\n",
        "fileset: f\ntype: managed\n");
    assertThat(folder.resolve("data/kit_a/f")).isDirectory();
  }
}
