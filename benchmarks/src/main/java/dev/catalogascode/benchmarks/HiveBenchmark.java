package dev.catalogascode.benchmarks;

import dev.catalogascode.testserver.Hive;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times a plan of 1,000 unchanged Hive tables against {@link ShowCreateTables}. */
public final class HiveBenchmark {
  static final int TABLES = 1_000;

  private static final int RUNS = 3;

  private HiveBenchmark() {}

  /** Runs at the root of a built checkout. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Path project = Files.createTempDirectory(Path.of("benchmarks/target"), "hive");
    Files.createDirectories(project.resolve("catalog"));
    Files.writeString(
        project.resolve("catalog.yaml"),
        "version: 1\ncatalogs:\n  hive: {provider: hive, connection: {url: '%s', metastore: '%s'}}\n"
            .formatted(Hive.server(), Hive.metastore()));
    String columns =
        IntStream.range(1, 20)
            .mapToObj(i -> "  c" + i + ": string comment 'Column " + i + "'\n")
            .collect(Collectors.joining());
    Files.writeString(
        project.resolve("catalog/all.yaml"),
        IntStream.range(0, TABLES)
            .mapToObj(
                i ->
                    "table: hive.bench.t"
                        + i
                        + "\nformat: orc\nprimaryKey: id\ncolumns:\n  id: long\n"
                        + columns)
            .collect(Collectors.joining("---\n")));
    Race.seconds(List.of(Race.CLI, "apply", "--yes", "--project", project.toString()));
    Race.print(
        "SHOW CREATE TABLE",
        Race.java("hive", "ShowCreateTables", Hive.server()),
        "plan",
        List.of(Race.CLI, "check", "--project", project.toString()),
        RUNS);
  }
}
