package dev.catalogascode.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;

/** What every connector does when a server stops answering in the middle of a run. */
public final class SilentServer {
  private static final String COLUMNS = ".t\ncolumns:\n  id: long\n";

  private SilentServer() {}

  /**
   * Creates a table, lets the server fall silent, and adds a column.
   *
   * @param prefix of the schema's name, which is new each time since the servers are shared
   * @param connection with a proxy in front of one of its servers
   * @param code of the error that has to end the second apply
   */
  public static void endsTheRun(
      Path folder,
      String provider,
      String prefix,
      Map<String, String> connection,
      Runnable fallSilent,
      String code) {

    String schema = prefix + folder.getFileName().toString().replaceAll("\\D", "");
    TestProject project =
        new TestProject(
            folder.resolve("project"),
            connection.entrySet().stream()
                .map(entry -> "  " + entry.getKey() + ": '" + entry.getValue() + "'\n")
                .collect(Collectors.joining("", "provider: " + provider + "\nconnection:\n", "")));
    project.define("tables.yaml", "table: " + schema + COLUMNS);
    project.expect(0, "apply");
    project.configure("  timeoutSeconds: 3\n");
    project.define("tables.yaml", "table: " + schema + COLUMNS + "  added: string\n");
    fallSilent.run();

    assertThat(project.expect(1, "apply").all())
        .contains("error[" + code + "]", "no answer within 3 s", "timeoutSeconds")
        .doesNotContain("\tat ");
  }
}
