package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.project.ConnectionSpec;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the secrets of connections, and keeps them out of what is printed. */
final class SecretResolver {
  private static final Pattern IN_URL =
      Pattern.compile("//[^/\\s:@]*:(\\S+)@|[?&;,(]([\\w.-]+)=([^&;\\s]+)");
  private static final int SHORT_SECRET = 6;

  private static final String SERVER = "server";

  private final Options options;
  private final Set<Diagnostic> exempt = new HashSet<>();
  private final Set<String> secrets = ConcurrentHashMap.newKeySet();

  /** Turns a Maven server's user and password into keys of a connection. */
  interface Logins {
    Map<String, String> keys(Map<String, String> connection, String user, String password);
  }

  SecretResolver(Options options) {
    this.options = options;
  }

  /** Returns the settings, unless a secret cannot be read. */
  Optional<Map<String, String>> resolve(
      ConnectionSpec connection, Logins logins, Diagnostics diagnostics) {
    Map<String, String> resolved = new HashMap<>();
    connection
        .settings()
        .forEach(
            (key, value) -> {
              try {
                String text = value.pieces().stream().map(this::read).collect(Collectors.joining());
                remember(key, text);
                resolved.put(key, text);
              } catch (CatalogException e) {
                diagnostics.add(e.diagnostic(value.position()));
              }
            });
    if (resolved.size() < connection.settings().size()) {
      return Optional.empty();
    }
    String server = resolved.remove(SERVER);
    if (server != null) {
      Options.Login login =
          options
              .server(server)
              .orElseThrow(
                  () ->
                      new CatalogException(
                          "missing-secret",
                          "Maven's settings.xml has no server \"" + server + "\"",
                          "Add one with that id, a username and a password."));
      secrets.add(login.password());
      logins
          .keys(resolved, login.user(), login.password())
          .forEach(
              (key, value) -> {
                if (!value.isEmpty()) {
                  resolved.putIfAbsent(key, value);
                }
              });
    }
    return Optional.of(resolved);
  }

  private String read(ConnectionSpec.Piece piece) {
    if (piece.source() == ConnectionSpec.Source.TEXT) {
      return piece.text();
    }
    String secret =
        piece.source() == ConnectionSpec.Source.ENV
            ? System.getenv(piece.text())
            : file(piece.text());
    if (secret == null) {
      throw new CatalogException(
          "missing-secret",
          "the environment variable " + piece.text() + " is not set",
          "Set it. The validate command needs no secrets.");
    }
    secrets.add(secret);
    return secret;
  }

  private String file(String path) {
    try {
      return Files.readString(options.project().resolve(path)).replaceFirst("[\r\n]+$", "");
    } catch (IOException | InvalidPathException e) {
      throw new CatalogException(
          "missing-secret", "cannot read the secret file " + path, "Create it, as UTF-8 text.", e);
    }
  }

  private void remember(String key, String value) {
    if (Secrets.isSecretKey(key)) {
      secrets.add(value);
    }
    Matcher found = IN_URL.matcher(value);
    while (found.find()) {
      if (found.group(1) != null) {
        secrets.add(found.group(1));
      } else if (Secrets.isSecretKey(found.group(2))) {
        secrets.add(found.group(3));
      }
    }
  }

  /**
   * Notes findings that come from the files alone, where a mask would show which word is a secret.
   */
  void exempt(List<Diagnostic> fromFiles) {
    exempt.addAll(fromFiles);
  }

  /** Masks what an engine may have echoed. */
  Diagnostic masked(Diagnostic found) {
    String message =
        exempt.contains(found) ? Secrets.maskUrls(found.message()) : mask(found.message());
    return new Diagnostic(found.severity(), found.code(), found.position(), message, found.fix());
  }

  private String mask(String text) {
    String masked = text;
    for (String secret :
        secrets.stream()
            .flatMap(plain -> Stream.of(plain, URLEncoder.encode(plain, StandardCharsets.UTF_8)))
            .sorted(Comparator.comparingInt(String::length).reversed())
            .toList()) {
      if (secret.length() >= SHORT_SECRET) {
        masked = masked.replace(secret, Secrets.MASK);
      } else if (!secret.isBlank()) {
        // Masking inside words would spell a short secret out.
        masked = masked.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", Secrets.MASK);
      }
    }
    return Secrets.maskUrls(masked);
  }
}
