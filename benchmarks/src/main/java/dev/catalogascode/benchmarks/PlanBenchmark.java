package dev.catalogascode.benchmarks;

import java.io.IOException;
import java.util.List;

/** Times {@code catalog plan} on the lakehouse sample against {@link BareIcebergLoad}. */
public final class PlanBenchmark {
  private static final int RUNS = 15;
  private static final String SAMPLE = "samples/lakehouse";

  private PlanBenchmark() {}

  /** Runs at the root of a built checkout. */
  public static void main(String[] arguments) throws IOException, InterruptedException {
    Race.seconds(List.of(Race.CLI, "apply", "--yes", "--project", SAMPLE));
    List<String> plan = List.of(Race.CLI, "plan", "--project", SAMPLE);
    List<String> bare = Race.java("iceberg", "BareIcebergLoad", SAMPLE + "/.catalog/local/lake");
    Race.print("plan", plan, "bare", bare, RUNS);
  }
}
