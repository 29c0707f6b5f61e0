package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.gravitino.wire.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Base64;

/** The tests' own way to a server, which shares nothing with the connector's. */
record Admin(String uri) {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  HttpResponse<String> send(String user, String method, String path, String body) {
    try {
      return HTTP.send(
          HttpRequest.newBuilder(URI.create(uri + "/api" + path))
              .method(method, HttpRequest.BodyPublishers.ofString(body))
              .header("Accept", "application/vnd.gravitino.v1+json")
              .header("Content-Type", "application/json")
              .header(
                  "Authorization",
                  "Basic "
                      + Base64.getEncoder()
                          .encodeToString((user + ":own").getBytes(StandardCharsets.UTF_8)))
              .build(),
          HttpResponse.BodyHandlers.ofString());
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Sends a request that has to succeed. Single quotes in its body stand for double ones. */
  JsonNode ok(String method, String path, String body) {
    HttpResponse<String> answer = send("admin", method, path, body.replace('\'', '"'));
    assertThat(answer.statusCode()).as(answer.body()).isEqualTo(200);
    return Json.parse(answer.body());
  }
}
