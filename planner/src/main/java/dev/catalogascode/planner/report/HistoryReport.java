package dev.catalogascode.planner.report;

import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.core.store.RunRecord;
import dev.catalogascode.core.store.StepRecord;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Past applies, the newest first, each with its steps. */
public record HistoryReport(Map<RunRecord, Map<StepRecord, Outcome>> runs, int older) {
  private static final int SHORT_HASH = 12;

  public String text() {
    StringBuilder text =
        new StringBuilder(runs.isEmpty() ? "Nothing has been applied in this environment.\n" : "");
    runs.forEach(
        (run, steps) -> {
          RunRecord.Origin origin = run.origin();
          text.append(
                  Paint.printable(
                      "Apply "
                          + run.number()
                          + ", "
                          + (run.endedAt().isEmpty() ? "running or killed" : run.outcome().word())
                          + ": "
                          + run.startedAt().replaceFirst("\\.\\d+", "")
                          + " by "
                          + origin.user()
                          + shortened(", commit ", origin.commit())
                          + shortened(", saved plan ", origin.plan())))
              .append('\n');
          steps.forEach(
              (step, outcome) ->
                  text.append(
                          String.format(
                              "  %-8s%s", outcome.word(), Paint.printable(step.summary())))
                      .append('\n'));
        });
    return text + (older == 0 ? "" : "And " + older + " older, which --limit shows.\n");
  }

  private static String shortened(String label, String hash) {
    return hash.isEmpty() ? "" : label + hash.substring(0, Math.min(SHORT_HASH, hash.length()));
  }

  public Map<String, ?> fields() {
    List<Object> items = new ArrayList<>();
    runs.forEach(
        (run, steps) ->
            items.add(
                JsonReport.ordered(
                    "number",
                    run.number(),
                    "outcome",
                    run.outcome().word(),
                    "startedAt",
                    run.startedAt(),
                    "endedAt",
                    run.endedAt(),
                    "user",
                    run.origin().user(),
                    "commit",
                    run.origin().commit(),
                    "plan",
                    run.origin().plan(),
                    "steps",
                    steps.entrySet().stream()
                        .map(
                            step ->
                                JsonReport.ordered(
                                    "kind",
                                    step.getKey().object().kind().word(),
                                    "name",
                                    step.getKey().object().written(),
                                    "description",
                                    step.getKey().summary(),
                                    "outcome",
                                    step.getValue().word()))
                        .toList())));
    return Map.of("runs", items);
  }
}
