package dev.catalogascode.gravitino;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Gravitino's own documents, which are there when {@code reference.dir} is set. */
final class Reference {
  private Reference() {}

  static Optional<Path> folder() {
    return Optional.ofNullable(System.getProperty("reference.dir"))
        .map(
            dir ->
                Path.of(System.getProperty("project.root", ""))
                    .resolve(dir)
                    .resolve("reference")
                    .normalize());
  }

  static String read(String name) {
    try {
      return Files.readString(folder().orElseThrow().resolve(name));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
