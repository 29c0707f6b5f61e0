package dev.catalogascode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the README in a copy of the checkout. A command has to print what its comment quotes, or
 * the lines below it, and a block of YAML replaces the file that its first line names.
 */
class ReadmeIT {
  private static final Pattern COMMAND = Pattern.compile("(.*?)(?: +# [^\"]*(?:\"(.*)\".*)?)?");

  @TempDir private Path folder;

  /** The plugin is not installed yet while the build runs, so the CLI stands in for its goals. */
  @Test
  void withTheCommandLine() throws Exception {
    follow(
        """
        mvn() {
          case $* in
            '-q -Pquickstart install' | catalog:apply) set -- apply --yes ;;
            *) set -- "${1#catalog:}" ;;
          esac
          cli/target/catalog/bin/catalog "$@" --project samples/lakehouse
        }
        """);
  }

  /** Of the quick start's build only the last module runs, since the others are installed. */
  @Test
  @Tag("install")
  void withMaven() throws Exception {
    follow(
        """
        mvn() {
          if [ "${!#}" = install ]; then set -- "$@" -pl samples; fi
          command mvn -B -Dmaven.repo.local='%s' "$@"
        }
        """
            .formatted(System.getProperty("localRepository")));
  }

  private void follow(String maven) throws Exception {
    Path checkout = folder.resolve("checkout");
    for (Path file : Sources.files()) {
      Files.createDirectories(checkout.resolve(file).getParent());
      Files.copy(Page.TOP.resolve(file), checkout.resolve(file));
    }
    Files.createSymbolicLink(checkout.resolve("cli/target"), Page.TOP.resolve("cli/target"));
    Bash bash = new Bash(folder);
    StringBuilder setUp = new StringBuilder("cd checkout\n" + maven);
    int checked = 0;
    for (Page.Block block : Page.readme().blocks()) {
      List<String> lines = block.text().lines().filter(line -> !line.isBlank()).toList();
      switch (block.language()) {
        case "yaml" ->
            Files.writeString(
                checkout.resolve(lines.get(0).replaceFirst("# ", "")),
                block.text(),
                StandardOpenOption.TRUNCATE_EXISTING);
        case "console" -> {
          assertThat(lines.get(0) + "\n" + bash.quietly(setUp + lines.get(0).substring(2)))
              .isEqualTo(block.text());
          checked++;
        }
        default -> {
          assertThat(block.language()).isEqualTo("sh");
          for (String line : lines) {
            checked += run(line, bash, setUp, checkout) ? 1 : 0;
          }
        }
      }
    }
    assertThat(checked).as("outputs that were compared").isGreaterThanOrEqualTo(6);
  }

  /** Returns whether there was an output to compare. */
  private static boolean run(String line, Bash bash, StringBuilder setUp, Path checkout)
      throws Exception {
    Matcher parts = COMMAND.matcher(line);
    assertThat(parts.matches()).isTrue();
    String command = parts.group(1);
    String quoted = parts.group(2);
    if (command.startsWith("export ")) {
      setUp.append(command).append('\n');
    } else if (command.startsWith("$EDITOR ")) {
      Path file = checkout.resolve(command.replace("$EDITOR ", ""));
      Files.writeString(
          file, Files.readString(file).replace("columns:\n", "columns:\n  " + quoted + "\n"));
    } else if (!command.equals("mvn verify")) { // That one runs this test.
      Bash.Result result = bash.run(setUp + command);
      assertThat(result.code()).as("%s%n%s", command, result).isZero();
      if (quoted != null) {
        assertThat(result.out()).as(command).contains(quoted);
        return true;
      }
    }
    return false;
  }
}
