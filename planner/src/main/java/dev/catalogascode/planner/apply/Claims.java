package dev.catalogascode.planner.apply;

import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.planner.plan.Action;
import dev.catalogascode.planner.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Keeps a project away from what another one manages in the same store. */
public final class Claims {
  private Claims() {}

  /**
   * Blocks a removal that rests only on what a shared store has under a folder's name. Another
   * project may be checked out into a folder of that name.
   */
  public static Plan blockUnnamed(Plan plan, Project project) {
    if (project.isNamed() || project.environment().store().settings().isEmpty()) {
      return plan;
    }
    List<Diagnostic> blockers = new ArrayList<>(plan.blockers());
    plan.steps().stream()
        .filter(step -> step.position() == null && Action.of(step.change()) != Action.CREATE)
        .findFirst()
        .ifPresent(
            step ->
                blockers.add(
                    Diagnostic.error(
                        "unnamed-project",
                        null,
                        step.change().id()
                            + " is not in the files, and may belong to another project in a folder"
                            + " called "
                            + project.name(),
                        "Add  project: "
                            + project.name()
                            + "  to catalog.yaml if no other project uses that name in this store,"
                            + " and otherwise choose another.")));
    return plan.withBlockers(blockers);
  }

  /** Reports each such object that the plan changes, or that an apply would adopt. */
  public static void check(
      Plan plan, Project project, Map<ObjectId, String> managers, Diagnostics diagnostics) {
    if (managers.isEmpty()) {
      return;
    }
    Set<ObjectId> wanted = new TreeSet<>();
    plan.adoption().get().remember().stream()
        .filter(known -> known.role() == AppliedObject.Role.DECLARED)
        .forEach(known -> wanted.add(known.id()));
    plan.steps()
        .forEach(step -> wanted.addAll(List.of(step.change().id(), step.change().liveId())));
    // Any number of projects may work in one catalog.
    wanted.stream()
        .filter(id -> managers.containsKey(id) && !id.name().isCatalog())
        .forEach(
            id ->
                diagnostics.error(
                    "managed-elsewhere",
                    project.declarations().stream()
                        .filter(declaration -> declaration.id().equals(id))
                        .findFirst()
                        .map(declaration -> declaration.position(Member.SELF))
                        .orElse(null),
                    id
                        + " is managed by the project "
                        + managers.get(id)
                        + ", and this is the project "
                        + project.name(),
                    "To take it over, have that project apply \"released: true\" for it.\n"
                        + "If the two are one project, write  project: "
                        + managers.get(id)
                        + "  in catalog.yaml."));
  }
}
