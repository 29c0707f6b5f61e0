package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.gravitino.standin.Call;
import dev.catalogascode.gravitino.standin.StandIn;
import dev.catalogascode.gravitino.standin.StandIn.Answer;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Credentials, TLS, limits, retries and errors. */
class ConnectionTest {
  @TempDir private Path folder;
  private final Server server = Server.standIn().withCatalog("lakehouse-generic", Map.of());

  @AfterEach
  void stop() {
    server.close();
  }

  private TestProject project(String credentials) {
    TestProject project = new TestProject(folder, server.connection(credentials));
    project.define("tables.yaml", "table: t\ncolumns: {id: long}");
    return project;
  }

  @Test
  void aTokenIsSentAndNeverPrinted() {
    server.fault(
        (call, real) ->
            new Answer(401, "{\"code\":1011,\"message\":\"bad " + call.authorization() + "\"}"));
    assertThat(project("token: canary-token").expect(1, "plan").all())
        .contains("error[unauthorized]")
        .doesNotContain("canary");
    assertThat(server.calls())
        .singleElement()
        .hasToString("GET /version")
        .extracting(Call::authorization)
        .isEqualTo("Bearer canary-token");
  }

  @Test
  void clientCredentialsFetchATokenAndAnotherWhenItIsTurnedDown() {
    try (StandIn oauth = new StandIn()) {
      oauth.fault(
          (call, real) ->
              call.body()
                      .asText()
                      .equals(
                          "grant_type=client_credentials&scope=a+b&client_id=ci&client_secret=canary%26")
                  ? new Answer(200, "{\"access_token\":\"t" + oauth.calls().size() + "\"}")
                  : new Answer(400, "{\"error\":\"invalid_client\"}"));
      server.fault(
          (call, real) ->
              call.writes() && !call.authorization().equals("Bearer t2")
                  ? new Answer(401, "{}")
                  : real.get());
      String client =
          "oauthUri: '" + oauth.uri() + "/token', clientId: ci, scope: a b, clientSecret: ";
      project(client + "'canary&'").expect(0, "apply");
      assertThat(oauth.calls()).hasSize(2);
      assertThat(project(client + "canary-wrong").expect(1, "plan").all())
          .contains("invalid_client")
          .doesNotContain("canary");
    }
  }

  @Test
  void aServersCertificateHasToBeTrusted() throws Exception {
    Path keys = folder.resolve("keys.p12");
    Process keytool =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
                "-genkeypair",
                "-keyalg",
                "EC",
                "-alias",
                "server",
                "-dname",
                "CN=test",
                "-ext",
                "san=ip:127.0.0.1",
                "-storepass",
                "changeit",
                "-keystore",
                keys.toString())
            .start();
    assertThat(keytool.waitFor()).isZero();
    KeyStore store = KeyStore.getInstance(keys.toFile(), "changeit".toCharArray());
    Files.writeString(
        folder.resolve("ca.pem"),
        "-----BEGIN CERTIFICATE-----\n"
            + Base64.getMimeEncoder().encodeToString(store.getCertificate("server").getEncoded())
            + "\n-----END CERTIFICATE-----\n");
    KeyManagerFactory managers =
        KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
    managers.init(store, "changeit".toCharArray());
    SSLContext tls = SSLContext.getInstance("TLS");
    tls.init(managers.getKeyManagers(), null, null);
    try (StandIn secure = new StandIn(tls)) {
      String settings =
          "provider: gravitino\nbackend: fileset\nconnection: {metalake: m, uri: '"
              + secure.uri()
              + "'%s}\n";
      assertThat(new TestProject(folder, settings.formatted("")).expect(1, "apply").all())
          .contains("trustedCertificates");
      assertThat(secure.calls()).isEmpty();
      new TestProject(folder, settings.formatted(", trustedCertificates: ca.pem"))
          .expect(0, "apply");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 429, 503})
  void aReadIsTriedAgain(int status) {
    AtomicInteger failures = new AtomicInteger(2);
    server.fault(
        (call, real) -> failures.getAndDecrement() > 0 ? new Answer(status, "busy") : real.get());
    assertThat(project("user: admin").expect(0, "plan").out()).contains("2 to create");
    assertThat(server.writes()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 504})
  void aWriteWhoseOutcomeIsUnknownIsNotRepeated(int status) {
    server.fault(
        (call, real) -> {
          Answer answer = real.get();
          return call.writes() && call.path().contains("tables")
              ? new Answer(status, "gateway")
              : answer;
        });
    assertThat(project("user: admin").expect(1, "apply").all()).contains("unknown-outcome");
    assertThat(project("user: admin").expect(0, "apply").out()).contains("Nothing to do");
    assertThat(server.writes()).hasSize(2);
  }

  @Test
  void aSilentServerEndsTheRun() {
    CompletableFuture<Answer> never = new CompletableFuture<>();
    server.fault((call, real) -> never.join());
    assertThat(project("timeoutSeconds: 1").expect(1, "plan").all())
        .contains("no answer within 1 s");
    never.complete(new Answer(0, ""));
  }

  @Test
  void anAnswerThatStallsEndsTheRunAlsoAtTheOauthServer() {
    server.fault((call, real) -> Answer.STALLED);
    assertThat(project("timeoutSeconds: 1").expect(1, "plan").all())
        .contains("no answer within 1 s");
    try (StandIn oauth = new StandIn()) {
      oauth.fault((call, real) -> Answer.STALLED);
      assertThat(
              project(
                      "timeoutSeconds: 1, clientId: ci, clientSecret: canary, oauthUri: '"
                          + oauth.uri()
                          + "'")
                  .expect(1, "plan")
                  .all())
          .contains("cannot reach the OAuth server: no answer within 1 s");
    }
  }

  @Test
  void whatIsForbiddenIsNeverAbsent() {
    project("user: admin").expect(0, "apply");
    assertThat(project("user: stranger").expect(1, "plan").all())
        .contains("error[forbidden]")
        .doesNotContain("+ ");
    server.send("POST", "/users", "{'name':'eve'}");
    assertThat(project("user: eve").expect(1, "plan").all())
        .contains("cannot read table db.kit_a.t: Gravitino answered 403")
        .doesNotContain("+ ");
  }

  @Test
  void aUserWhoCannotSeeEverythingDropsNoTag() {
    server.send("POST", "/users", "{'name':'bob'}");
    TestProject project = project("user: bob");
    project.write("catalog.yaml", project.read("catalog.yaml") + "governance: db\n");
    project.define("tables.yaml", "tag: pii");
    project.expect(0, "apply");
    project.define("tables.yaml", "");
    assertThat(project.expect(3, "apply").all())
        .contains("cannot drop tag pii: this user cannot see everything");
  }

  @Test
  void aNotFoundThatIsNotGravitinosIsNoAbsence() {
    server.fault(
        (call, real) ->
            call.path().contains("schemas") ? new Answer(404, "<html>nginx</html>") : real.get());
    assertThat(project("user: admin").expect(1, "plan").all()).contains("the server answered 404");
  }

  @ParameterizedTest
  @CsvSource({
    "400,1001,refused",
    "409,1004,already-exists",
    "405,1006,unsupported",
    "403,1008,forbidden",
    "409,1009,not-in-use"
  })
  void anErrorCodeBecomesADiagnostic(int status, int code, String diagnostic) {
    server.fault(
        (call, real) ->
            call.writes()
                ? new Answer(
                    status,
                    "{\"code\":"
                        + code
                        + ",\"message\":\"Failed to operate x, reason [the cause]\",\"stack\":[\"at"
                        + " org\"]}")
                : real.get());
    assertThat(project("user: admin").expect(1, "apply").err())
        .contains("error[" + diagnostic + "]", "answered " + status + ": the cause")
        .doesNotContain("at org");
  }

  @Test
  void whatAnOlderServerLacksIsRefusedByName() {
    server.fault(
        (call, real) ->
            call.path().equals(List.of("version"))
                ? new Answer(200, "{\"code\":0,\"version\":{\"version\":\"1.1.0-incubating\"}}")
                : real.get());
    TestProject project = project("user: admin");
    project.define("more.yaml", "view: v\nsql: SELECT 1 AS n\n---\nschema: db.kit_a.inner");
    assertThat(project.expect(3, "plan").all())
        .contains("views need Gravitino 1.3, and the server is 1.1", "nested schemas need");
    assertThat(server.calls()).noneMatch(call -> call.path().contains("views"));
  }

  @Test
  void readsRunSideBySideUpToTheLimit() {
    TestProject project = project("parallelReads: 3");
    project.define(
        "tables.yaml",
        IntStream.range(0, 9)
            .mapToObj(i -> "table: t" + i + "\ncolumns: {id: long}\n")
            .collect(Collectors.joining("---\n")));
    project.expect(0, "apply");
    AtomicInteger open = new AtomicInteger();
    AtomicInteger most = new AtomicInteger();
    Phaser three = new Phaser(3);
    server.fault(
        (call, real) -> {
          most.accumulateAndGet(open.incrementAndGet(), Math::max);
          if (call.toString().contains("/tables/")) {
            three.arriveAndAwaitAdvance();
          }
          open.decrementAndGet();
          return real.get();
        });
    project.expect(0, "check");
    assertThat(most).hasValue(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {uri: 'htp://u:canary-x@127.0.0.1', metalake: m}          | uri is not a plain HTTP address
          {uri: 'http://127.0.0.1:1'}                               | the connection has no metalake
          {uri: 'http://127.0.0.1:1', metalake: m, tokn: canary-x}  | Did you mean "token"?
          {uri: 'http://127.0.0.1:1', metalake: m, token: canary x} | characters that no token has
          {uri: 'http://127.0.0.1:1', metalake: m, password: canary-x} | password is used only with user
          {uri: 'http://127.0.0.1:1', metalake: m, scope: a}        | scope is used only with clientId
          {uri: 'http://127.0.0.1:1', metalake: m, trustedCertificates: a} | used only with https
          {uri: 'http://127.0.0.1:1', metalake: m, parallelReads: x} | not a whole number
          """,
      quoteCharacter = '`')
  void aBadConnectionSaysWhatIsWrong(String connection, String message) {
    assertThat(
            new TestProject(folder, "provider: gravitino\nconnection: " + connection + "\n")
                .expect(1, "plan")
                .all())
        .contains(message)
        .doesNotContain("canary");
  }
}
