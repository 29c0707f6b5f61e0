package dev.catalogascode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** A user's shell, with this JVM's Java and a cache of its own in the folder. */
final class Bash {
  private final Path folder;
  private final Map<String, String> variables = new HashMap<>();

  /** What a script printed, and how it ended. */
  record Result(int code, String out, String err) {}

  Bash(Path folder) {
    this.folder = folder;
    set("JAVA_HOME", System.getProperty("java.home"));
    set("XDG_CACHE_HOME", folder.resolve("cache"));
  }

  /** Returns this JVM's home, and then the one that {@code -Dsecond.java} names. */
  static List<String> javaHomes() {
    return Stream.of("java.home", "second.java")
        .map(System::getProperty)
        .filter(Objects::nonNull)
        .toList();
  }

  Bash set(String name, Object value) {
    variables.put(name, value.toString());
    return this;
  }

  /** Stops at the first command that fails. */
  Result run(String script) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder =
        new ProcessBuilder("bash", "-ec", script)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile());
    builder.environment().putAll(variables);
    Process process = builder.start();
    process.getOutputStream().close();
    return new Result(process.waitFor(), Files.readString(out), Files.readString(err));
  }

  /**
   * Returns the output of a script that succeeds with no word on standard error but its progress.
   */
  String quietly(String script) throws IOException, InterruptedException {
    Result result = run(script);
    assertThat(result.code()).as("%s%n%s", script, result).isZero();
    assertThat(result.err().lines().filter(line -> !line.endsWith("..."))).as(script).isEmpty();
    return result.out();
  }
}
