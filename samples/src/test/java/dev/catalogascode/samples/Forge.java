package dev.catalogascode.samples;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** Stands in for the comments of one pull request, as GitHub's and GitLab's APIs give them. */
final class Forge implements AutoCloseable {
  static final String COMMIT = "c0ffee";

  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String COMMENTS =
      "(/repos/o/r/issues(/7)?/comments|/projects/1/merge_requests/7/notes)";

  /** The first is someone else's, and carries the marker too. */
  private final List<String> comments =
      new CopyOnWriteArrayList<>(List.of("<!-- catalog-diff --> Mine"));

  private final HttpServer server =
      HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

  Forge() throws IOException {
    server.createContext(
        "/",
        exchange -> {
          Optional<Object> answer = answer(exchange);
          exchange.sendResponseHeaders(answer.isPresent() ? 200 : 404, 0);
          JSON.writeValue(exchange.getResponseBody(), answer.orElse(""));
        });
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  List<String> comments() {
    return comments;
  }

  private Optional<Object> answer(HttpExchange exchange) throws IOException {
    String request = exchange.getRequestMethod() + " " + exchange.getRequestURI().getPath();
    if (request.equals("GET /user")) {
      return Optional.of(Map.of("id", 1));
    } else if (request.equals("GET /repos/o/r/pulls")) {
      return Optional.of(List.of(Map.of("number", 7, "head", Map.of("sha", COMMIT))));
    } else if (request.matches("GET " + COMMENTS)) {
      return Optional.of(
          IntStream.range(0, comments.size())
              .mapToObj(
                  id ->
                      Map.of(
                          "id",
                          id,
                          "body",
                          comments.get(id),
                          "author",
                          Map.of("id", Math.min(id, 1)),
                          "user",
                          Map.of("login", id == 0 ? "ann" : "github-actions[bot]")))
              .toList());
    } else if (request.matches("POST " + COMMENTS)) {
      return Optional.of(comments.add(body(exchange)));
    } else if (request.matches("(PUT|PATCH) " + COMMENTS + "/\\d")) {
      return Optional.of(
          comments.set(Integer.parseInt(request.substring(request.length() - 1)), body(exchange)));
    }
    return Optional.empty();
  }

  private static String body(HttpExchange exchange) throws IOException {
    return JSON.readTree(exchange.getRequestBody()).required("body").asText();
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
