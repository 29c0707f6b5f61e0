package dev.catalogascode.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/** A project with every kind of file and every dialect. Its keywords are in capitals. */
final class SoundFiles {
  static final List<String> NAMES =
      List.of(
          "catalog.yaml",
          "lake.yaml",
          "lake.json",
          "lake.sql",
          "shop.sql",
          "stream.sql",
          "warehouse.hql");

  private SoundFiles() {}

  /** Returns the file's place in a project: a definition is named after its catalog. */
  static String path(String name) {
    return name.equals("catalog.yaml") ? name : "catalog/" + name.replace(".", "/s/t.");
  }

  static String text(String name) {
    try (InputStream file = SoundFiles.class.getResourceAsStream("sound/" + name)) {
      return new String(file.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
