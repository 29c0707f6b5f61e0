package dev.catalogascode.planner.apply;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.planner.plan.PlannedStep;
import java.util.List;
import java.util.Map;

/** Chooses the steps that run together. */
final class Batch {
  private Batch() {}

  /**
   * Returns the first of the steps, or a full batch of new tables of one catalog. Those cannot harm
   * what exists, whichever of them fails. Fewer take turns, so that a small plan always stops at
   * the same step.
   */
  static List<PlannedStep> first(List<PlannedStep> steps, Map<String, CatalogSession> sessions) {
    String catalog = steps.get(0).change().id().name().catalog();
    CatalogSession session = sessions.get(catalog);
    int size = session == null ? 1 : session.createsAtOnce();
    boolean full =
        size <= steps.size()
            && steps.subList(0, size).stream()
                .allMatch(step -> onlyCreatesTable(step.step(), catalog));
    return steps.subList(0, full ? size : 1);
  }

  private static boolean onlyCreatesTable(Step step, String catalog) {
    return step.change() instanceof ObjectChange.Create create
        && create.object() instanceof Table table
        && table.name().catalog().equals(catalog)
        && step.after().isEmpty();
  }
}
