package dev.catalogascode.samples;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Runs programs, with a Git that knows nothing of the user's own settings. */
final class Shell {
  private static final Map<String, String> GIT =
      Map.of(
          "GIT_CONFIG_GLOBAL",
          "/dev/null",
          "GIT_AUTHOR_NAME",
          "Test",
          "GIT_AUTHOR_EMAIL",
          "test@example.com",
          "GIT_COMMITTER_NAME",
          "Test",
          "GIT_COMMITTER_EMAIL",
          "test@example.com");

  /** Has both of a program's streams. */
  record Result(int code, String output) {}

  private Shell() {}

  static Result run(Path folder, Map<String, String> environment, List<String> command)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
    builder.environment().putAll(GIT);
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Result(process.onExit().join().exitValue(), output);
  }
}
