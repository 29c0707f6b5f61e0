package dev.catalogascode.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Times {@code catalog validate} on 1,000 views against 100. */
public final class ViewBenchmark {
  private static final int RUNS = 5;
  private static final String DEFINITIONS =
      """
      ---
      table: lake.s.tOWN
      columns: {id: long, amount: double, status: string}
      ---
      view: lake.s.vOWN
      sql: |
        SELECT a.id, sum(b.amount) AS total FROM tOWN a JOIN tOTHER b ON a.id = b.id
        WHERE a.status = 'paid' GROUP BY a.id
      """;

  private ViewBenchmark() {}

  /** Runs at the root of a built checkout. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Race.print("1000 views", validation(1000), "100 views", validation(100), RUNS);
  }

  private static List<String> validation(int views) throws IOException {
    Path project = Path.of("benchmarks/target/views-" + views);
    Files.createDirectories(project.resolve("catalog"));
    Files.writeString(
        project.resolve("catalog.yaml"), "version: 1\ncatalogs: {lake: {provider: iceberg}}\n");
    Files.writeString(
        project.resolve("catalog/all.yaml"),
        IntStream.range(0, views)
            .mapToObj(i -> DEFINITIONS.replace("OWN", "_" + i).replace("OTHER", "_" + i / 2))
            .collect(Collectors.joining()));
    return List.of(Race.CLI, "validate", "--project", project.toString());
  }
}
