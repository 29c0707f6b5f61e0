package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.servlet.http.HttpServletResponseWrapper;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RestTest {
  private static final String TABLE = "table: t\ncolumns: {id: long}\n";
  private static final String WIDER = "table: t\ncolumns: {id: long, added: string}\n";

  @TempDir Path folder;

  private IcebergEngine engine;

  private TestProject project(Map<String, String> connection) {
    engine = Engines.rest(folder, folder.resolve("warehouse").toString(), connection);
    TestProject project = new TestProject(folder.resolve("project"), engine);
    project.define("tables.yaml", TABLE);
    return project;
  }

  @AfterEach
  void close() {
    engine.close();
  }

  private static void demand(String token) {
    RestServer.SHARED.gate =
        (request, response, server) -> {
          if (request.getRequestURI().endsWith("/oauth/tokens")
              || ("Bearer " + token).equals(request.getHeader("Authorization"))) {
            server.service(request, response);
          } else {
            refuse(response, 401, "bad token " + request.getHeader("Authorization"));
          }
        };
  }

  private static void refuse(HttpServletResponse response, int status, String message)
      throws IOException {
    response.setStatus(status);
    response
        .getWriter()
        .write(
            "{\"error\":{\"message\":\""
                + message
                + "\",\"type\":\"Refused\",\"code\":"
                + status
                + "}}");
  }

  @Test
  void aTokenIsSentAndNeverPrinted() {
    TestProject project = project(Map.of("token", "canary-token"));
    demand("canary-token");
    project.expect(0, "apply");

    demand("another");
    assertThat(project.expect(1, "plan").all())
        .contains("error[unreachable]", "Not authorized")
        .doesNotContain("canary-token");
  }

  @Test
  void clientCredentialsAreExchangedForAToken() {
    TestProject project =
        project(
            Map.of(
                "credential",
                "robot:canary-secret",
                "oauth2-server-uri",
                RestServer.URI + "/v1/oauth/tokens"));
    demand("client-credentials-token:sub=robot");

    project.expect(0, "apply");
    assertThat(engine.describe("kit_a.t")).contains("id: optional long");
  }

  @ParameterizedTest
  @CsvSource({"dropped: true,false", "dropped: purge,true", "'',false"})
  void aDropAlwaysSaysWhetherTheFilesGo(String line, boolean purges) {
    TestProject project = project(Map.of("token", "canary-token"));
    demand("canary-token");
    project.expect(0, "apply");
    engine.insert("kit_a.t", Map.of("id", "1"));
    Path manifests = Path.of(engine.load("kit_a.t").currentSnapshot().manifestListLocation());
    project.define("tables.yaml", line.isEmpty() ? "schema: db.kit_a" : "table: t\n" + line);

    project.expect(0, "apply", line.isEmpty() ? new String[] {"deletes-data"} : new String[0]);

    assertThat(RestServer.SHARED.requests)
        .filteredOn(request -> request.startsWith("DELETE"))
        .containsExactly("DELETE /v1/namespaces/kit_a/tables/t?purgeRequested=" + purges);
    assertThat(manifests.toFile().exists()).isEqualTo(!purges);
  }

  @Test
  void everyPageOfAListingIsRead() {
    TestProject project = project(Map.of());
    project.define(
        "tables.yaml",
        IntStream.range(0, 5)
            .mapToObj(i -> TABLE.replace("t\n", "t" + i + "\n"))
            .collect(Collectors.joining("---\n")));
    project.expect(0, "apply");

    project.expect(0, "check");
    assertThat(RestServer.SHARED.requests)
        .anyMatch(request -> request.matches("GET .*/tables\\?.*pageToken=4.*"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"/kit_a", "/tables", "/tables/t"})
  void aRefusalIsNeverReadAsAbsence(String path) {
    TestProject project = project(Map.of());
    project.expect(0, "apply");
    RestServer.SHARED.gate =
        (request, response, server) -> {
          if (request.getRequestURI().endsWith(path)) {
            refuse(response, 403, "no rights");
          } else {
            server.service(request, response);
          }
        };

    assertThat(project.expect(1, "plan").all()).contains("Forbidden").doesNotContain("+ table");
  }

  @ParameterizedTest
  @CsvSource({"t,0", "t,502", "u,0", "u,500", "u,504"})
  void aChangeWhoseAnswerIsLostIsUnknownAndThenSettled(String table, int status) {
    TestProject project = project(Map.of());
    project.expect(0, "apply");
    project.define(
        "tables.yaml", table.equals("t") ? WIDER : TABLE + "---\n" + WIDER.replace("t\n", "u\n"));
    RestServer.SHARED.gate =
        (request, response, server) -> {
          boolean writes = request.getMethod().equals("POST");
          server.service(
              request,
              !writes
                  ? response
                  : new HttpServletResponseWrapper(response) {
                    @Override
                    public PrintWriter getWriter() {
                      return new PrintWriter(OutputStream.nullOutputStream());
                    }
                  });
          if (writes && status == 0) {
            RestServer.hangUp(request);
          } else if (writes) {
            refuse(response, status, "the gateway gave up");
          }
        };

    assertThat(project.expect(1, "apply").all()).contains("error[unknown-outcome]");
    assertThat(engine.describe("kit_a." + table)).contains("added");
    assertThat(project.expect(0, "apply").all()).contains("Nothing to do");
  }

  @ParameterizedTest
  @CsvSource({
    "rest,http://,false",
    "rest,http://,true",
    "hive,thrift://,false",
    "hive,thrift://,true",
    "hadoop,hdfs://,false"
  })
  void aServerThatRefusesOrStaysSilentGivesOneLine(String type, String scheme, boolean silent)
      throws IOException {
    TestProject project = project(Map.of());
    try (ServerSocket socket = new ServerSocket(0, 5, InetAddress.getLoopbackAddress())) {
      String address = "127.0.0.1:" + socket.getLocalPort();
      project.write(
          "catalog.yaml",
          "version: 1\ncatalogs:\n  db:\n    provider: iceberg\n    connection: {timeoutSeconds: 4, type: %s, %s: '%s'}\n"
              .formatted(
                  type,
                  type.equals("hadoop") ? "warehouse" : "uri",
                  scheme + address + (type.equals("hadoop") ? "/w" : "")));
      if (!silent) {
        socket.close();
      }

      String error = project.expect(1, "plan").err();

      assertThat(error.lines().filter(line -> line.contains("error[")).toList())
          .singleElement()
          .asString()
          .contains("error[unreachable]", address)
          .hasSizeLessThan(520);
      assertThat(error).doesNotContain("\tat ");
    }
  }
}
