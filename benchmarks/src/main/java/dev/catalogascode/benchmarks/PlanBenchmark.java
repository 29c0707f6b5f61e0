package dev.catalogascode.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Times {@code catalog plan} on the lakehouse sample against {@link BareIcebergLoad}. */
public final class PlanBenchmark {
  private static final int WARM_UPS = 2;
  private static final int RUNS = 15;
  private static final String CLI = "cli/target/catalog/bin/catalog";
  private static final String SAMPLE = "samples/lakehouse";

  private PlanBenchmark() {}

  /** Runs at the root of a built checkout. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    seconds(List.of(CLI, "apply", "--yes", "--project", SAMPLE));
    List<String> plan = List.of(CLI, "plan", "--project", SAMPLE);
    // The same JVM options as the launcher's, so that they favour neither.
    List<String> bare =
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-cp",
            "benchmarks/target/classes"
                + File.pathSeparator
                + "cli/target/catalog/connectors/iceberg/*",
            "dev.catalogascode.benchmarks.BareIcebergLoad",
            SAMPLE + "/.catalog/local/lake");
    List<Double> planTimes = new ArrayList<>();
    List<Double> bareTimes = new ArrayList<>();
    for (int i = 0; i < WARM_UPS + RUNS; i++) {
      planTimes.add(seconds(plan));
      bareTimes.add(seconds(bare));
    }
    System.out.printf(
        "plan %.2f s, bare %.2f s, ratio %.2f%n",
        median(planTimes), median(bareTimes), median(planTimes) / median(bareTimes));
  }

  private static double median(List<Double> times) {
    return times.stream().skip(WARM_UPS).sorted().toList().get(RUNS / 2);
  }

  private static double seconds(List<String> command) throws IOException, InterruptedException {
    ProcessBuilder process =
        new ProcessBuilder(command)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    long start = System.nanoTime();
    if (process.start().waitFor() != 0) {
      throw new IOException("Failed: " + command);
    }
    return (System.nanoTime() - start) / 1e9;
  }
}
