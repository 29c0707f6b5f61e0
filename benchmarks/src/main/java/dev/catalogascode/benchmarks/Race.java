package dev.catalogascode.benchmarks;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs two commands in turns, and compares their median times. */
final class Race {
  static final String CLI = "cli/target/catalog/bin/catalog";

  private static final int WARM_UPS = 2;

  private Race() {}

  /**
   * Returns the command of a bare program, with a connector's jars and the launcher's JVM options.
   */
  static List<String> java(String connector, String main, String argument) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-cp",
        "benchmarks/target/classes"
            + File.pathSeparator
            + "cli/target/catalog/connectors/"
            + connector
            + "/*",
        Race.class.getPackageName() + "." + main,
        argument);
  }

  static void print(
      String firstName, List<String> first, String secondName, List<String> second, int runs)
      throws IOException, InterruptedException {
    List<Double> firstTimes = new ArrayList<>();
    List<Double> secondTimes = new ArrayList<>();
    for (int i = 0; i < WARM_UPS + runs; i++) {
      firstTimes.add(seconds(first));
      secondTimes.add(seconds(second));
    }
    System.out.printf(
        "%s %.2f s, %s %.2f s, ratio %.2f%n",
        firstName,
        median(firstTimes),
        secondName,
        median(secondTimes),
        median(firstTimes) / median(secondTimes));
  }

  private static double median(List<Double> times) {
    List<Double> sorted = times.stream().skip(WARM_UPS).sorted().toList();
    return sorted.get(sorted.size() / 2);
  }

  static double seconds(List<String> command) throws IOException, InterruptedException {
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
