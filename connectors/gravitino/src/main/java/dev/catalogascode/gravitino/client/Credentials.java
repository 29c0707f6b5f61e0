package dev.catalogascode.gravitino.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.core.connector.ConnectionKeys;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.gravitino.wire.Json;
import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Authorization} header: a user, a fixed token, or tokens for OAuth client credentials.
 */
final class Credentials {
  private static final long DEFAULT_LIFE_SECONDS = 3600;

  private final Endpoint endpoint;
  private final Transport transport;
  private @Nullable String token;
  private Instant renewal = Instant.MIN;

  Credentials(Endpoint endpoint, Transport transport) {
    this.endpoint = endpoint;
    this.transport = transport;
  }

  synchronized Optional<String> header() {
    if (endpoint.find("clientId").isPresent() && !Instant.now().isBefore(renewal)) {
      renew();
    }
    return Optional.ofNullable(token)
        .or(() -> endpoint.find("token"))
        .map(Credentials::bearer)
        // Simple authentication ignores the password, but wants one.
        .or(
            () ->
                endpoint
                    .find("user")
                    .map(user -> basic(user, endpoint.find("password").orElse("none"))));
  }

  /** Forgets a token that the server has turned down, and returns whether there can be another. */
  synchronized boolean expire() {
    renewal = Instant.MIN;
    return token != null;
  }

  /** Masks the header's secret, which a server may echo. */
  synchronized String masked(String text) {
    Optional<String> secret =
        Optional.ofNullable(token)
            .or(
                () ->
                    endpoint
                        .find("password")
                        .flatMap(any -> header())
                        .map(header -> header.substring(header.indexOf(' ') + 1)));
    return secret.map(found -> text.replace(found, Secrets.MASK)).orElse(text);
  }

  private void renew() {
    String form =
        "grant_type=client_credentials"
            + endpoint.find("scope").map(scope -> "&scope=" + encoded(scope)).orElse("")
            + "&client_id="
            + encoded(endpoint.require("clientId"))
            + "&client_secret="
            + encoded(endpoint.require("clientSecret"));
    HttpResponse<String> answer;
    try {
      answer =
          transport.send(
              HttpRequest.newBuilder(endpoint.uri("oauthUri"))
                  .header("Content-Type", "application/x-www-form-urlencoded")
                  .header("Accept", "application/json")
                  .POST(HttpRequest.BodyPublishers.ofString(form)));
    } catch (IOException e) {
      throw Transport.unreachable("the OAuth server", e);
    }
    JsonNode body = Json.parse(answer.body());
    token = Json.text(body.path("access_token"));
    if (token == null) {
      String error = body.path("error").asText();
      throw new CatalogException(
          "unauthorized",
          "the OAuth server answered "
              + answer.statusCode()
              + " with no token"
              + (error.matches("[a-z_]{1,40}") ? ": " + error : ""),
          "Check oauthUri, clientId, clientSecret and scope.");
    }
    renewal = Instant.now().plusMillis(body.path("expires_in").asLong(DEFAULT_LIFE_SECONDS) * 900);
  }

  private static String bearer(String token) {
    if (!token.strip().matches("[!-~]+")) {
      throw ConnectionKeys.bad(
          "the token is empty, or has characters that no token has",
          "Give just the token, without \"Bearer\".");
    }
    return "Bearer " + token.strip();
  }

  private static String basic(String user, String password) {
    return "Basic "
        + Base64.getEncoder()
            .encodeToString((user + ":" + password).getBytes(StandardCharsets.UTF_8));
  }

  private static String encoded(String text) {
    return URLEncoder.encode(text, StandardCharsets.UTF_8);
  }
}
