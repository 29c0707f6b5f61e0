package dev.catalogascode.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassArchiveIT {
  private static final Path BUILT = Path.of("target/catalog").toAbsolutePath();
  private static final String ARCHIVED = "dev.catalogascode.cli.Main source: shared objects file";

  @Test
  void theBuiltCommandStartsFromItsArchive() throws Exception {
    assertThat(version(BUILT, "-Xlog:class+load")).contains(ARCHIVED);
  }

  @Test
  void anArchiveThatDoesNotFitIsPassedOverInSilence(@TempDir Path folder) throws Exception {
    Path home = Files.createDirectories(folder.resolve("another place/bin")).getParent();
    Files.copy(
        BUILT.resolve("bin/catalog"),
        home.resolve("bin/catalog"),
        StandardCopyOption.COPY_ATTRIBUTES);
    try (Stream<Path> jars = Files.walk(BUILT.resolve("lib"))) {
      for (Path jar : jars.toList()) {
        Files.copy(jar, home.resolve(BUILT.relativize(jar)));
      }
    }
    String plain = version(home, "");
    Path archive = Files.copy(BUILT.resolve("classes.jsa"), home.resolve("classes.jsa"));

    assertThat(version(home, "")).isEqualTo(plain).startsWith("catalog ");
    assertThat(version(home, "-Xlog:class+load")).doesNotContain(ARCHIVED);

    Files.delete(archive);
    Files.writeString(archive, "not an archive\n".repeat(1_000));
    assertThat(version(home, "")).isEqualTo(plain);
  }

  private static String version(Path home, String options)
      throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder(home.resolve("bin/catalog").toString(), "--version")
            .redirectErrorStream(true);
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("CATALOG_OPTS", options);
    Process process = builder.start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(printed).isZero();
    return printed;
  }
}
