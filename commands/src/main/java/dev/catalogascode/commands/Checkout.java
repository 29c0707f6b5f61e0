package dev.catalogascode.commands;

import dev.catalogascode.dsl.source.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the Git checkout around a project, without loading JGit. */
final class Checkout {
  private Checkout() {}

  static Optional<Path> around(Path project) {
    return Stream.iterate(project, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.exists(folder.resolve(".git")))
        .findFirst();
  }

  /** Returns what turns a file's name in the project into its path in the repository. */
  static UnaryOperator<String> paths(Path project) {
    Path top = around(project).orElse(project);
    return file -> SourceText.nameOf(top, project.resolve(file).normalize());
  }
}
