package dev.catalogascode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the guide on a copy of the sample. Each {@code diff} block is applied, and each command
 * has to print the lines or the quotation below it.
 */
@Tag("git")
class ReviewGuideIT {
  private static final Pattern STEP =
      Pattern.compile(
          "(?m)^```diff\n"
              + "((?s:.*?))^```$|^\\$ (.*?)(?: +# exits with (\\d))?\n"
              + "((?:(?!\\$ |```).*\n"
              + ")*)(?:```\n\n"
              + "((?:>.*\n"
              + ")+))?");

  @TempDir private Path folder;

  @Test
  void guideIsTrue() throws Exception {
    Files.writeString(
        folder.resolve("gitconfig"), "[user]\nname = Test\nemail = test@example.com\n");
    run(folder, "cp -R \"$SAMPLE\" project && rm -rf project/.catalog project/target", "0");
    Path project = folder.resolve("project");
    List<MatchResult> steps =
        STEP.matcher(Files.readString(Path.of("../docs/review.md"))).results().toList();
    assertThat(steps).hasSizeGreaterThan(8);
    for (MatchResult step : steps) {
      if (step.group(1) != null) {
        Files.writeString(folder.resolve("edit"), step.group(1));
        run(project, "git apply --unidiff-zero ../edit", "0");
      } else {
        String quoted = requireNonNullElse(step.group(5), "").replaceAll("(?m)^> ?", "");
        assertThat(run(project, step.group(2), requireNonNullElse(step.group(3), "0")))
            .as(step.group(2))
            .isEqualTo(step.group(4) + quoted);
      }
    }
  }

  private String run(Path directory, String command, String exitCode) throws Exception {
    Path err = folder.resolve("err");
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", command)
            .directory(directory.toFile())
            .redirectError(err.toFile());
    builder
        .environment()
        .put("SAMPLE", Path.of("../samples/lakehouse").toAbsolutePath().toString());
    builder.environment().put("GIT_CONFIG_GLOBAL", folder.resolve("gitconfig").toString());
    builder
        .environment()
        .put(
            "PATH",
            Path.of("target/catalog/bin").toAbsolutePath()
                + File.pathSeparator
                + System.getenv("PATH"));
    Process process = builder.start();
    String out = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor())
        .as("%s%n%s%s", command, out, Files.readString(err))
        .isEqualTo(Integer.parseInt(exitCode));
    return out;
  }
}
