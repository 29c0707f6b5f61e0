package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A plan connects while it reads the files, which must not show in what it reports. */
class EarlyConnectionTest {
  @TempDir private Path folder;

  @Test
  void errorsInTheFilesComeAloneAndDoNotWaitForASilentServer() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      TestProject project =
          new TestProject(
              folder,
              "provider: iceberg\n"
                  + "connection: {type: rest, timeoutSeconds: 9999, uri: 'http://127.0.0.1:"
                  + silent.getLocalPort()
                  + "'}\n");
      project.define("tables.yaml", "table: t\ncolumn: {id: long}\n");
      assertThat(project.expect(1, "plan").err())
          .contains("unknown-key")
          .doesNotContain("unreachable");
    }
  }

  @Test
  void aSecretIsNotMaskedWhereOnlyTheFilesAreQuoted() {
    TestProject project =
        new TestProject(
            folder, "provider: iceberg\nconnection: {type: jdbc, jdbc.user: '${file:user}'}\n");
    project.write("user", "kit_a");
    project.define("tables.yaml", "table: t\ncolumns: {id: long}\n---\n".repeat(2));
    assertThat(project.expect(1, "plan").err()).contains("table db.kit_a.t is already declared");
  }

  @Test
  void aFailedConnectionIsReportedOnceTheFilesAreSound() {
    TestProject project = new TestProject(folder, "provider: iceberg\nconnection: {type: jdbc}\n");
    project.define("tables.yaml", "table: t\ncolumn: {id: long}\n");
    assertThat(project.expect(1, "check").err()).doesNotContain("bad-connection");
    project.define("tables.yaml", "table: t\ncolumns: {id: long}\n");
    assertThat(project.expect(1, "check").err()).containsOnlyOnce("the connection has no uri");
  }
}
