package dev.catalogascode.gravitino.standin;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.gravitino.wire.Json;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** One request, with its path decoded and {@code /api} taken off. */
public record Call(
    String user,
    String authorization,
    String method,
    List<String> path,
    Map<String, String> query,
    JsonNode body) {
  static Call of(String authorization, String method, URI uri, String body) {
    String user =
        authorization.startsWith("Basic ")
            ? new String(
                    Base64.getDecoder().decode(authorization.substring(6)), StandardCharsets.UTF_8)
                .split(":", -1)[0]
            : "admin";
    Map<String, String> query =
        uri.getQuery() == null
            ? Map.of()
            : Arrays.stream(uri.getQuery().split("&", -1))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
    List<String> path =
        Arrays.stream(uri.getRawPath().replaceFirst("^/api", "").split("/", -1))
            .filter(part -> !part.isEmpty())
            .map(part -> URLDecoder.decode(part, StandardCharsets.UTF_8))
            .toList();
    JsonNode json = Json.parse(body);
    return new Call(
        user,
        authorization,
        method,
        path,
        query,
        json.isMissingNode() && !body.isEmpty() ? Json.tree(body) : json);
  }

  /** Returns a part of the path, which is empty past its end. */
  String at(int place) {
    return place < path.size() ? path.get(place) : "";
  }

  String name() {
    return body.path("name").asText();
  }

  boolean flag(String parameter) {
    return "true".equals(query.get(parameter));
  }

  public boolean writes() {
    return !method.equals("GET");
  }

  @Override
  public String toString() {
    return method + " /" + String.join("/", path);
  }
}
