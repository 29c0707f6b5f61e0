package dev.catalogascode.commands;

import dev.catalogascode.dsl.source.SourceText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The Git checkout around a project, found without loading JGit.
 *
 * @param inside the project's path from the top
 */
record Checkout(Path top, Path inside) {
  /** Like Git, it looks above where the folder really is, not above a link to it. */
  static Optional<Checkout> around(Path project) {
    Path real;
    try {
      real = project.toRealPath();
    } catch (IOException absent) {
      return Optional.empty();
    }
    return Stream.iterate(real, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst()
        .map(top -> new Checkout(top, top.relativize(real)));
  }

  /** Returns what turns a file's name in the project into its path in the repository. */
  static UnaryOperator<String> paths(Path project) {
    Checkout found = around(project).orElse(new Checkout(project, Path.of("")));
    return file ->
        SourceText.nameOf(found.top, found.top.resolve(found.inside).resolve(file).normalize());
  }
}
