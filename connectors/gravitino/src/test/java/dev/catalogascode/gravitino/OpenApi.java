package dev.catalogascode.gravitino;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.dialect.Dialects;
import dev.catalogascode.gravitino.standin.Call;
import dev.catalogascode.gravitino.wire.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Gravitino's OpenAPI files, with the gaps filled that a real 1.3.0 server shows them to have. */
final class OpenApi {
  private static final String BASE = "https://open-api.invalid/";
  private static final Map<String, JsonNode> FILES = files();
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDialect(
          Dialects.getOpenApi30(),
          builder ->
              builder.schemas(
                  iri -> FILES.get(iri.substring(iri.lastIndexOf('/') + 1)).toString()));

  private OpenApi() {}

  private static Map<String, JsonNode> files() {
    Map<String, JsonNode> files = new HashMap<>();
    YAMLMapper yaml = new YAMLMapper();
    try (Stream<Path> listed =
            Files.list(Reference.folder().orElseThrow().resolve("gravitino/open-api"));
        InputStream gaps = OpenApi.class.getResourceAsStream("open-api-gaps.yaml")) {
      for (Path file : listed.toList()) {
        files.put(file.getFileName().toString(), yaml.readTree(file.toFile()));
      }
      for (Map.Entry<String, JsonNode> gap : yaml.readTree(gaps).properties()) {
        yaml.readerForUpdating(files.get(gap.getKey())).readValue(gap.getValue());
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return files;
  }

  static List<String> violations(Call call) {
    for (Map.Entry<String, JsonNode> route : FILES.get("openapi.yaml").path("paths").properties()) {
      List<String> template = List.of(route.getKey().substring(1).split("/"));
      if (template.size() == call.path().size()
          && IntStream.range(0, template.size())
              .allMatch(
                  i ->
                      template.get(i).startsWith("{")
                          || template.get(i).equals(call.path().get(i)))) {
        String item =
            route.getValue().has("$ref")
                ? resolved("openapi.yaml", route.getValue())
                : "openapi.yaml#/paths/" + route.getKey().replace("/", "~1");
        return violations(call, template, item).stream()
            .map(found -> call + ": " + found + " in " + call.body())
            .toList();
      }
    }
    return List.of(call + ": no such path");
  }

  private static List<String> violations(Call call, List<String> template, String item) {
    String operation = item + "/" + call.method().toLowerCase(Locale.ROOT);
    if (at(operation).isMissingNode()) {
      return List.of("no such method");
    }
    List<String> found = new ArrayList<>();
    Set<String> unknown = new HashSet<>(call.query().keySet());
    for (String owner : List.of(item, operation)) {
      for (JsonNode written : at(owner).path("parameters")) {
        JsonNode parameter = written.has("$ref") ? at(resolved(owner, written)) : written;
        String name = parameter.path("name").asText();
        unknown.remove(name);
        int place = template.indexOf("{" + name + "}");
        List<String> allowed = Json.texts(parameter.path("schema").path("enum"));
        if (place >= 0
            && !allowed.isEmpty()
            && allowed.stream().noneMatch(call.path().get(place)::equalsIgnoreCase)) {
          found.add("no such " + name);
        }
      }
    }
    unknown.forEach(name -> found.add("no parameter " + name));
    String body = operation + "/requestBody/content/application~1json/schema";
    if (at(body).isMissingNode() != call.body().isMissingNode()) {
      found.add("a body is missing, or is not wanted");
    } else if (!call.body().isMissingNode()) {
      Schema schema = SCHEMAS.getSchema(SchemaLocation.of(BASE + resolved(body, at(body))));
      schema.validate(call.body()).forEach(error -> found.add(error.toString()));
    }
    return found;
  }

  private static String resolved(String from, JsonNode reference) {
    String target =
        URLDecoder.decode(reference.path("$ref").asText(), StandardCharsets.UTF_8)
            .replaceFirst("^\\./", "");
    return target.startsWith("#") ? from.replaceFirst("#.*", "") + target : target;
  }

  private static JsonNode at(String location) {
    String[] parts = location.split("#", 2);
    return FILES.get(parts[0]).at(parts[1]);
  }
}
