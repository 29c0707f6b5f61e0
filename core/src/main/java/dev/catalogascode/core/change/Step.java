package dev.catalogascode.core.change;

import dev.catalogascode.core.model.ObjectId;
import java.util.List;
import java.util.Set;

/**
 * One atomic operation of an engine.
 *
 * <p>The planner orders schemas around what they hold, a name's old user before its new one, and
 * one object's steps as the connector gave them. Any other order goes into {@code after}.
 *
 * @param label tells apart the steps of one object, such as "rename" and "alter"
 * @param change the part of the object's change that this step makes
 * @param statements what the engine is sent, where it takes SQL
 * @param notes for the reviewer, such as whether files are deleted; in lower case, with no full
 *     stop
 */
public record Step(
    String label,
    ObjectChange change,
    List<String> statements,
    List<Hazard> hazards,
    List<String> notes,
    Set<Id> after) {

  /** Names a step within a plan. */
  public record Id(ObjectId object, String label) {}

  public Step {
    statements = List.copyOf(statements);
    hazards = List.copyOf(hazards);
    notes = List.copyOf(notes);
    after = Set.copyOf(after);
  }

  /** Returns a step that has no SQL and needs no order of its own. */
  public static Step of(
      String label, ObjectChange change, List<Hazard> hazards, List<String> notes) {
    return new Step(label, change, List.of(), hazards, notes, Set.of());
  }

  /** Returns what a plan's object is called before any step has run. */
  public static ObjectId liveId(ObjectId object, List<Step> plan) {
    return plan.stream()
        .map(Step::change)
        .filter(change -> change.id().equals(object))
        .findFirst()
        .map(ObjectChange::liveId)
        .orElse(object);
  }

  public Id id() {
    return new Id(change.id(), label);
  }
}
