package dev.catalogascode.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import dev.catalogascode.testserver.CuttingProxy;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The connection's URL, and servers that fall silent. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ConnectionTest {
  private static final String SERVER = TestServer.URL.replaceFirst("(//[^/?]*).*", "$1");

  /** The proxy has to read the statements. */
  private static final String PLAIN = SERVER + "?sslMode=DISABLED&allowPublicKeyRetrieval=true";

  @TempDir private Path folder;
  private MysqlEngine engine;

  @BeforeEach
  void start() {
    engine = new MysqlEngine();
    engine.run("CREATE TABLE t (a int); INSERT INTO t VALUES (1);");
  }

  @AfterEach
  void close() {
    engine.close();
  }

  private TestProject project(String url, int timeoutSeconds) {
    TestProject project =
        new TestProject(
            folder,
            engine.catalogSettings().replace(TestServer.URL, url)
                + "  timeoutSeconds: "
                + timeoutSeconds
                + "\n");
    project.define("t.sql", "CREATE TABLE t (a int NOT NULL);");
    return project;
  }

  /** Loading the driver can take longer than the short limits. */
  private TestProject impatient(String url) {
    project(TestServer.URL, 20).expect(0, "plan");
    return project(url, 1);
  }

  @Test
  void serverThatAcceptsAndSaysNothingIsGivenUpOn() throws IOException {
    try (ServerSocket mute = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      assertThat(
              project("jdbc:mysql://127.0.0.1:" + mute.getLocalPort(), 1).expect(1, "plan").err())
          .contains("error[unreachable]", "no answer within 1 s", "timeoutSeconds");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "information_schema.columns, unreachable",
    "`a` IS NULL, unreachable",
    "ALTER TABLE, unknown-outcome"
  })
  void serverThatFallsSilentIsGivenUpOn(String statement, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(PLAIN)) {
      proxy.fallSilentAfter(statement);
      assertThat(impatient(proxy.address()).expect(1, "apply").all())
          .contains("error[" + code + "]", "MySQL stopped answering for more than 1 s");
    }
    project(TestServer.URL, 20).expect(0, "apply");
    assertThat(engine.describe("kit_a.t")).contains("NOT NULL");
  }

  @Test
  void answerThatIsLostOnTheWayIsGivenUpOn() throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(PLAIN)) {
      proxy.loseAnswerTo("ALTER TABLE");
      assertThat(impatient(proxy.address()).expect(1, "apply").all())
          .contains("error[unknown-outcome]", "MySQL stopped answering");
    }
    project(TestServer.URL, 20).expect(0, "check");
  }

  @Test
  void longStatementOnServerThatAnswersIsNotCut() {
    TestProject project = impatient(TestServer.URL);
    engine.run("BEGIN; INSERT INTO t VALUES (2);");
    var apply = CompletableFuture.supplyAsync(() -> project.expect(0, "apply"));
    engine.awaitWaitingAlter(apply);
    engine.execute("DO sleep(3); COMMIT");
    apply.join();
    assertThat(engine.describe("kit_a.t")).contains("NOT NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ?sslmode=REQUIRED                | Did you mean "sslMode"?
          ?sslMode=REQUIRED&sslMode=DISABLED | has an option twice
          ?maxRows=1                       | maxRows goes against
          ?characterEncoding=latin1        | characterEncoding goes against
          ?sessionVariables=sql_mode=ANSI  | sessionVariables goes against
          ?user=other                      | the user is given twice
          ?password=one&CANARY             | after the url's password
          ?password=one#CANARY             | is written %23
          ,127.0.0.1:1                     | not one host
          """)
  void partOfTheUrlThatWouldBePassedOverIsRefused(String part, String message) {
    assertThat(project(SERVER + part, 20).expect(1, "plan").all())
        .contains("error[bad-connection]", message)
        .doesNotContain("CANARY");
  }

  @Test
  void usualOptionsOfTheUrlAreTaken() {
    project(
            SERVER
                + "/?useSSL=false&allowPublicKeyRetrieval=true&serverTimezone=UTC&useUnicode=true"
                + "&characterEncoding=utf8&connectTimeout=9000&sessionVariables=wait_timeout=99",
            20)
        .expect(0, "apply");
    assertThat(engine.describe("kit_a.t")).contains("NOT NULL");
  }

  @Test
  void databaseInTheUrlHasToBeOneThatTheFilesUse() {
    engine.execute("CREATE DATABASE kit_b");
    assertThat(project(PLAIN.replace("?", "/kit_b?"), 20).expect(3, "apply").all())
        .contains("the url names the database kit_b, and table db.kit_a.t is outside it");
    assertThat(engine.describe("kit_a.t")).doesNotContain("NOT NULL");

    TestProject both = project(PLAIN.replace("?", "/kit_b?"), 20);
    both.define("b.yaml", "schema: db.kit_b");
    both.expect(0, "apply");
    assertThat(engine.describe("kit_a.t")).contains("NOT NULL");
  }
}
