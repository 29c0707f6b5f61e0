package dev.catalogascode.fileset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.CheckCommand;
import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * A project of filesets, as one of its environments sees it.
 *
 * @param settings lines of {@code catalog.yaml}
 */
record Checkout(Path root, String environment, String settings) {
  Checkout(Path root) {
    this(root, "local", "environments: {staging: {}}\n");
  }

  Checkout in(String other) {
    return new Checkout(root, other, settings);
  }

  Checkout at(Path other) {
    return new Checkout(other, environment, settings);
  }

  /** Applies definitions. What succeeds has to leave nothing to do. */
  String apply(int exitCode, String definitions, String... allowed) {
    String output = run(new ApplyCommand(true), exitCode, definitions, allowed);
    if (exitCode == 0) {
      check(0, definitions);
    }
    return output;
  }

  String check(int exitCode, String definitions) {
    return run(new CheckCommand(), exitCode, definitions);
  }

  String run(Command command, int exitCode, String definitions, String... allowed) {
    TestProject project = new TestProject(root, "provider: fileset\n");
    project.write("catalog.yaml", project.read("catalog.yaml") + settings);
    project.define("tables.yaml", definitions);
    Options options = new Options(root).environment(environment);
    Stream.of(allowed).forEach(options::allow);
    TestProject.Result result = project.run(command, options);
    assertThat(result.exitCode()).as(result.all()).isEqualTo(exitCode);
    return result.all();
  }

  Path store() {
    return root.resolve(".catalog/" + environment + "/store.db");
  }

  Checkout copyTo(Path target) throws IOException {
    try (Stream<Path> paths = Files.walk(root)) {
      for (Path path : paths.toList()) {
        Files.copy(path, target.resolve(root.relativize(path)));
      }
    }
    return at(target);
  }

  static Path write(Path file) throws IOException {
    Files.createDirectories(file.getParent());
    return Files.writeString(file, "rows");
  }

  static void delete(Path directory) throws IOException {
    try (Stream<Path> paths = Files.walk(directory)) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
