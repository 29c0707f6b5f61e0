package dev.catalogascode.planner.saved;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.catalogascode.core.connector.Failures;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.planner.diff.Digests;
import dev.catalogascode.planner.report.JsonReport;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A saved plan as JSON.
 *
 * @param checksum covers the content and not its layout, and names the plan in the history
 */
public record PlanFile(SavedPlan plan, String checksum) {
  private static final int FORMAT_VERSION = 1;
  private static final String VERSION = "planFormatVersion";
  private static final String CHECKSUM = "checksum";

  /**
   * Refuses a place where the plan would replace something else, or would be read as a definition.
   */
  public static void checkTarget(Path file, List<Path> sources) {
    Path target = file.toAbsolutePath().normalize();
    if (sources.stream().anyMatch(target::startsWith)
        && target.toString().matches("(?is).*\\.(json|ya?ml|[sh]ql)")) {
      throw new CatalogException(
          "bad-option",
          file + " would be read as a definition",
          "Save the plan outside the sources.");
    }
    if (Files.isDirectory(target) || (target.toFile().length() > 0 && !isPlan(target))) {
      throw new CatalogException(
          "file-in-the-way", file + " exists, and is not a saved plan", "Name another file.");
    }
  }

  private static boolean isPlan(Path file) {
    try (InputStream start = Files.newInputStream(file)) {
      return new String(start.readNBytes(100), StandardCharsets.UTF_8).contains(VERSION);
    } catch (IOException unreadable) {
      return false;
    }
  }

  /** Writes the file whole or not at all. */
  public static void write(SavedPlan plan, Path file) {
    Map<String, Object> objects = new TreeMap<>();
    plan.objects()
        .forEach(
            (name, entry) ->
                objects.put(
                    name,
                    entry.steps() == 0
                        ? entry.live().get(Fingerprints.WHOLE)
                        : JsonReport.ordered(
                            "steps",
                            entry.steps(),
                            "live",
                            entry.live(),
                            "effects",
                            List.copyOf(entry.effects()))));
    // Two plans with the same steps are still two plans, and only one of them may have been
    // started.
    Map<String, Object> fields =
        JsonReport.ordered(
            VERSION,
            FORMAT_VERSION,
            "savedAt",
            Instant.now().toString(),
            "environment",
            plan.environment(),
            "catalogs",
            requireNonNull(plan.catalogs()),
            "select",
            plan.select(),
            "allow",
            plan.allow(),
            "steps",
            plan.steps(),
            "objects",
            objects);
    fields.put(CHECKSUM, checksum(fields));
    Path partial = file.resolveSibling(file.getFileName() + ".partial");
    try {
      Files.createDirectories(file.toAbsolutePath().getParent());
      Files.writeString(partial, JsonReport.document(fields));
      Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      partial.toFile().delete();
      throw new CatalogException(
          "cannot-write",
          "cannot write the plan to " + file + ": " + Failures.line(e),
          "Name a file in a folder that you may write to.",
          e);
    }
  }

  public static PlanFile read(Path file) {
    Map<String, Object> fields;
    try (JsonParser json =
        new JsonFactory()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .createParser(Files.newInputStream(file))) {
      fields = json.nextToken() == JsonToken.START_OBJECT ? map(value(json)) : Map.of();
      if (json.nextToken() != null || !(fields.get(VERSION) instanceof Integer)) {
        throw bad(file + " is not a saved plan");
      }
    } catch (JsonProcessingException e) {
      throw bad(file + " is not a saved plan, or is cut short");
    } catch (IOException e) {
      throw bad("cannot read the saved plan " + file);
    }
    if (!Objects.equals(fields.get(VERSION), FORMAT_VERSION)) {
      throw new CatalogException(
          "unknown-version",
          file + " has format " + fields.get(VERSION) + ", and this tool reads " + FORMAT_VERSION,
          "Upgrade the tool.");
    }
    String checksum = String.valueOf(fields.remove(CHECKSUM));
    if (!checksum.equals(checksum(fields))) {
      throw bad(file + " has been edited since it was saved");
    }
    Map<String, SavedPlan.Entry> objects = new TreeMap<>();
    map(fields.get("objects")).forEach((name, entry) -> objects.put(name, entry(entry)));
    return new PlanFile(
        new SavedPlan(
            String.valueOf(fields.get("environment")),
            texts(fields.get("select")),
            texts(fields.get("allow")),
            fields.containsKey("catalogs") ? texts(fields.get("catalogs")) : null,
            texts(fields.get("steps")),
            objects),
        checksum);
  }

  private static SavedPlan.Entry entry(Object written) {
    if (written instanceof String whole) {
      return new SavedPlan.Entry(Map.of(Fingerprints.WHOLE, whole), Set.of(), 0);
    }
    Map<String, Object> fields = map(written);
    Map<String, String> live = new TreeMap<>();
    map(fields.get("live")).forEach((key, hash) -> live.put(key, hash.toString()));
    return new SavedPlan.Entry(
        live,
        Set.copyOf(texts(fields.get("effects"))),
        fields.get("steps") instanceof Integer steps ? steps : 0);
  }

  private static String checksum(Map<String, Object> fields) {
    return Digests.sha256(canonical(fields));
  }

  /** Every text has its length in front, so that no two contents have the same form. */
  private static String canonical(Object value) {
    if (value instanceof Map<?, ?>) {
      return map(value).entrySet().stream()
          .map(entry -> canonical(entry.getKey()) + canonical(entry.getValue()))
          .collect(Collectors.joining("", "{", "}"));
    }
    return value instanceof List<?> list
        ? list.stream().map(PlanFile::canonical).collect(Collectors.joining("", "[", "]"))
        : value.toString().length() + ":" + value;
  }

  private static Object value(JsonParser json) throws IOException {
    if (json.currentToken() == JsonToken.START_OBJECT) {
      Map<String, Object> map = new TreeMap<>();
      for (String key = json.nextFieldName(); key != null; key = json.nextFieldName()) {
        json.nextToken();
        map.put(key, value(json));
      }
      return map;
    }
    if (json.currentToken() == JsonToken.START_ARRAY) {
      List<Object> list = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        list.add(value(json));
      }
      return list;
    }
    return json.currentToken() == JsonToken.VALUE_NUMBER_INT
        ? json.getNumberValue()
        : json.getText();
  }

  private static Map<String, Object> map(@Nullable Object value) {
    Map<String, Object> map = new TreeMap<>();
    if (value instanceof Map<?, ?> fields) {
      fields.forEach((key, item) -> map.put(key.toString(), item));
    }
    return map;
  }

  private static List<String> texts(@Nullable Object value) {
    return value instanceof List<?> list ? list.stream().map(Object::toString).toList() : List.of();
  }

  private static CatalogException bad(String message) {
    return new CatalogException(
        "bad-plan", message, "Save one with  plan --out FILE  and apply that file as it is.");
  }
}
