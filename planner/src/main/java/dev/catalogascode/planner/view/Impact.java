package dev.catalogascode.planner.view;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.core.model.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Finds the live views that a step would break, directly or through other views. */
public final class Impact {
  private final ViewAnalyzer live;
  private final Predicate<ObjectId> isDeclared;

  public Impact(ViewAnalyzer live, Predicate<ObjectId> isDeclared) {
    this.live = live;
    this.isDeclared = isDeclared;
  }

  /** Returns whether the change takes away or retypes something that a view could read. */
  public static boolean mayBreakViews(ObjectChange change) {
    return change.id().kind().isRelation()
        && (change instanceof ObjectChange.Drop
            || change.changes().stream()
                .anyMatch(each -> each instanceof Change.Rename || affects(each)));
  }

  private static boolean affects(Change change) {
    return change instanceof Change.DropColumn
        || change instanceof Change.RenameColumn
        || (change instanceof Change.AlterColumn alter && alter.retyped());
  }

  /**
   * The views that depend on an object or on one of its columns.
   *
   * @param column the root for the object itself
   */
  public record Reading(ColumnPath column, List<View> views) {}

  /**
   * Returns a note for each thing that is read.
   *
   * @param liveName what the step's object is called before the plan
   */
  public List<String> notes(ObjectChange change, ObjectName liveName) {
    return readings(change, liveName).stream().map(this::note).toList();
  }

  /** Returns what the change takes away or retypes, as far as views read it. */
  public List<Reading> readings(ObjectChange change, ObjectName liveName) {
    List<Reading> readings = new ArrayList<>();
    if (change instanceof ObjectChange.Drop || !change.id().equals(change.liveId())) {
      readings.add(
          new Reading(
              ColumnPath.ROOT, readers(analysis -> analysis.relations().contains(liveName))));
    }
    Set<ColumnPath> paths = new LinkedHashSet<>();
    for (Change each : change.changes()) {
      if (affects(each)) {
        paths.add(
            each instanceof Change.DropColumn drop
                ? drop.livePath()
                : ((ObjectChange.Alter) change).livePath(new ColumnPath(each.member().path())));
      }
    }
    for (ColumnPath path : paths) {
      ColumnRef column = new ColumnRef(liveName, path);
      readings.add(
          new Reading(
              path,
              readers(
                  analysis ->
                      analysis.isOpaque()
                          ? analysis.relations().contains(liveName)
                          : analysis.reads().stream().anyMatch(column::overlaps))));
    }
    readings.removeIf(reading -> reading.views().isEmpty());
    return readings;
  }

  private List<View> readers(Predicate<Analysis> readsIt) {
    Map<ObjectName, View> readers = new TreeMap<>();
    List<View> views = live.views();
    List<View> found = views.stream().filter(view -> readsIt.test(live.of(view))).toList();
    // A view that fails takes with it every view that reads it.
    while (!found.isEmpty()) {
      found.forEach(view -> readers.put(view.name(), view));
      found =
          views.stream()
              .filter(
                  view ->
                      !readers.containsKey(view.name())
                          && !Collections.disjoint(live.of(view).relations(), readers.keySet()))
              .toList();
    }
    return List.copyOf(readers.values());
  }

  private String note(Reading reading) {
    List<String> names =
        reading.views().stream()
            .map(
                view ->
                    view.name()
                        + (isDeclared.test(view.id()) ? "" : " (undeclared)")
                        + (live.of(view).isOpaque() ? " (perhaps)" : ""))
            .toList();
    return (reading.column().isRoot() ? "it" : "column " + reading.column())
        + " is read by the view"
        + (names.size() == 1 ? " " : "s ")
        + Spelling.list(names);
  }
}
