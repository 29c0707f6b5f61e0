package dev.catalogascode.cli;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The checkout's own files, found without Git. */
final class Sources {
  private static final Set<String> MADE = Set.of("target", ".git", ".catalog");

  private Sources() {}

  /** Returns their paths from the top. */
  static List<Path> files() {
    return below(Page.TOP.toFile()).map(Page.TOP::relativize).toList();
  }

  private static Stream<Path> below(File file) {
    return file.isDirectory()
        ? Stream.of(file.listFiles(each -> !MADE.contains(each.getName()))).flatMap(Sources::below)
        : Stream.of(file.toPath());
  }
}
