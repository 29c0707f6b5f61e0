package dev.catalogascode.cli;

import dev.catalogascode.commands.CheckCommand;
import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.commands.ValidateCommand;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * An everyday command line, read without picocli, which Java cannot archive and which takes a tenth
 * of a small plan's time to load. Anything else, and every mistake, is left to {@link Grammar}.
 */
record PlainArguments(Command command, Options options) {
  private static final List<String> OPTIONS = List.of("--project", "--env", "--format");

  static Optional<PlainArguments> read(String... arguments) {
    if (arguments.length % 2 == 0) {
      return Optional.empty();
    }
    Map<String, String> values = new HashMap<>();
    for (int i = 1; i < arguments.length; i += 2) {
      String value = arguments[i + 1];
      if (!OPTIONS.contains(arguments[i])
          || value.startsWith("-")
          || values.put(arguments[i], value) != null) {
        return Optional.empty();
      }
    }
    Options options = new Options(Path.of(values.getOrDefault("--project", ".")));
    Optional.ofNullable(values.get("--env")).ifPresent(options::environment);
    Optional.ofNullable(values.get("--format")).ifPresent(options::format);
    return command(arguments[0]).map(command -> new PlainArguments(command, options));
  }

  private static Optional<Command> command(String name) {
    return Optional.ofNullable(
        switch (name) {
          case "plan" -> new PlanCommand();
          case "check" -> new CheckCommand();
          case "validate" -> new ValidateCommand();
          default -> null;
        });
  }
}
