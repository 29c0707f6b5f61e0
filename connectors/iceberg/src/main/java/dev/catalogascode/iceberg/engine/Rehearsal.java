package dev.catalogascode.iceberg.engine;

import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.List;

/** Runs Iceberg's own code on metadata in memory, and reports what it or this connector refuses. */
public final class Rehearsal {
  private Rehearsal() {}

  public static void run(ObjectId object, Member member, List<Problem> problems, Runnable work) {
    try {
      Refusal.collect(object, problems, work);
    } catch (RuntimeException e) {
      problems.add(
          Problem.error(
              "refused",
              object,
              member,
              "Iceberg refuses this: "
                  + String.valueOf(e.getMessage()).replaceAll("\\s*\n\\s*", " "),
              "Change the declaration to something that Iceberg allows."));
    }
  }
}
