package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.gravitino.standin.Call;
import dev.catalogascode.gravitino.standin.StandIn;
import dev.catalogascode.gravitino.wire.Json;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds the stand-in to a real server's answers, and the check of requests to its duty. */
@Tag("reference")
class StandInTest {
  private static final Set<String> UNORDERED =
      Set.of(
          "names",
          "tags",
          "metadataObjects",
          "securableObjects",
          "privileges",
          "supportedObjectTypes");

  @Test
  void givesEveryRecordedAnswer(@TempDir Path folder) {
    List<JsonNode> exchanges =
        Reference.read("gravitino/exchanges.jsonl")
            .replace("/data/", folder + "/")
            .lines()
            .map(Json::parse)
            .toList();
    assertThat(exchanges).hasSizeGreaterThan(150);
    try (StandIn server = new StandIn()) {
      for (JsonNode exchange : exchanges) {
        JsonNode body = exchange.path("body");
        HttpResponse<String> answer =
            new Admin(server.uri())
                .send(
                    exchange.path("user").asText(),
                    exchange.path("method").asText(),
                    exchange.path("path").asText(),
                    body.isObject() ? body.toString() : "");
        String request = exchange.path("method") + " " + exchange.path("path") + " " + body;
        assertThat(comparable(Json.parse(answer.body())))
            .as(request)
            .isEqualTo(comparable(exchange.path("response")));
        assertThat(answer.statusCode()).as(request).isEqualTo(exchange.path("status").asInt());
      }
    }
  }

  /** Leaves out wording, times, and the order of what the server keeps in sets. */
  private static Object comparable(JsonNode node) {
    if (!node.isObject()) {
      return node.isArray() ? Json.list(node, StandInTest::comparable) : node;
    }
    Map<String, Object> members = new TreeMap<>();
    node.forEachEntry(
        (key, value) ->
            members.put(
                key,
                UNORDERED.contains(key)
                    ? Set.copyOf(Json.list(value, StandInTest::comparable))
                    : comparable(value)));
    members.remove("message");
    members.remove("audit");
    return members;
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          GET   | catalogs/c/schemas/s/indexes  |                                           | no such path
          PATCH | catalogs/c/schemas/s/tables/t |                                           | no such method
          POST  | catalogs/c/schemas/s/tables   | {'columns':[]}                            | name
          PUT   | catalogs/c/schemas/s/tables/t | {'updates':[{'@type':'rename'}]}          | newName
          PUT   | catalogs/c/schemas/s/tables/t | {'updates':[{'@type':'setPartitioning'}]} | setPartitioning
          GET   | owners/index/c                |                                           | no such metadataObjectType
          """)
  void theOpenApiFilesRejectAWrongRequest(
      String method, String path, String body, String complaint) {
    Call call =
        new Call(
            "admin",
            "",
            method,
            List.of(("metalakes/m/" + path).split("/")),
            Map.of(),
            Json.parse(body == null ? "" : body.replace('\'', '"')));
    assertThat(OpenApi.violations(call))
        .anyMatch(found -> found.replaceFirst(" in \\{.*", "").contains(complaint));
  }
}
