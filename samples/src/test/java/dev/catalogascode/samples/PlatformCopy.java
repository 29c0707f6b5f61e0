package dev.catalogascode.samples;

import dev.catalogascode.testserver.Hive;
import dev.catalogascode.testserver.Mariadb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** Copies the platform sample, with the addresses of the test servers, for the goals to run on. */
public final class PlatformCopy {
  private PlatformCopy() {}

  /** Takes the sample's folder and that of the copy. */
  public static void main(String[] arguments) throws IOException {
    Path sample = Path.of(arguments[0]);
    Path copy = Path.of(arguments[1]);
    try (Stream<Path> files = Files.walk(sample.resolve("catalog"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path target = copy.resolve(sample.relativize(file));
        Files.createDirectories(target.getParent());
        Files.copy(file, target);
      }
    }
    Files.writeString(
        copy.resolve("catalog.yaml"),
        Files.readString(sample.resolve("catalog.yaml"))
            .replace("jdbc:mysql://127.0.0.1:3306", Mariadb.url())
            .replace("jdbc:hive2://127.0.0.1:10000", Hive.server())
            .replace("thrift://127.0.0.1:9083", Hive.metastore()));
  }
}
