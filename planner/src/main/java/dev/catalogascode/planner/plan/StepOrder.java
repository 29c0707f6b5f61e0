package dev.catalogascode.planner.plan;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.planner.view.ViewGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders steps by their dependencies, then additions before removals, then by name. */
public final class StepOrder {
  private final List<PlannedStep> steps;
  private final List<Set<Integer>> successors = new ArrayList<>();
  private final int[] waiting;

  private StepOrder(List<PlannedStep> steps) {
    this.steps = steps;
    this.waiting = new int[steps.size()];
    steps.forEach(step -> successors.add(new HashSet<>()));
  }

  public static List<PlannedStep> of(List<PlannedStep> steps, ViewGraph views) {
    StepOrder order = new StepOrder(steps);
    order.connect();
    order.connect(views);
    return order.sorted();
  }

  private void connect() {
    Map<Step.Id, Integer> byId = new HashMap<>();
    Map<ObjectId, Integer> lastOfObject = new HashMap<>();
    Map<ObjectName, Integer> freesName = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      ObjectChange change = change(i);
      byId.put(steps.get(i).step().id(), i);
      edge(lastOfObject.put(change.id(), i), i);
      if (!isSchema(change) && (change instanceof ObjectChange.Drop || isRename(change))) {
        freesName.put(change.liveId().name(), i);
      }
    }
    for (int i = 0; i < steps.size(); i++) {
      ObjectChange change = change(i);
      for (Step.Id earlier : steps.get(i).step().after()) {
        edge(byId.get(earlier), i);
      }
      if (!isSchema(change) && (change instanceof ObjectChange.Create || isRename(change))) {
        edge(freesName.get(change.id().name()), i);
      }
      if (change.id().name().isCatalog()) {
        continue;
      }
      edge(lastOfObject.get(ObjectId.container(ObjectName.of(change.id().name().catalog()))), i);
      Integer newHome = lastOfObject.get(change.id().parent());
      if (newHome != null && !(change(newHome) instanceof ObjectChange.Drop)) {
        edge(newHome, i);
      }
      Integer oldHome = lastOfObject.get(change.liveId().parent());
      if (oldHome != null && change(oldHome) instanceof ObjectChange.Drop) {
        edge(i, oldHome);
      }
    }
  }

  /** A view is made after every step on what it reads, even through views that stay as they are. */
  private void connect(ViewGraph views) {
    Map<String, List<Integer>> byName = new HashMap<>();
    for (int i = 0; i < steps.size(); i++) {
      byName
          .computeIfAbsent(ViewGraph.key(change(i).id().name()), name -> new ArrayList<>())
          .add(i);
    }
    for (int i = 0; i < steps.size(); i++) {
      if (change(i).id().kind() != ObjectKind.VIEW
          || change(i) instanceof ObjectChange.Drop
          || isRename(change(i))) {
        continue;
      }
      Set<ObjectName> seen = new HashSet<>();
      Deque<ObjectName> open = new ArrayDeque<>(views.reads(change(i).id().name()));
      while (!open.isEmpty()) {
        ObjectName read = open.remove();
        for (int earlier : byName.getOrDefault(ViewGraph.key(read), List.of())) {
          edge(earlier, i);
        }
        views.reads(read).stream().filter(seen::add).forEach(open::add);
      }
    }
  }

  private void edge(@Nullable Integer first, int then) {
    if (first != null && first != then && successors.get(first).add(then)) {
      waiting[then]++;
    }
  }

  private List<PlannedStep> sorted() {
    Queue<Integer> ready =
        new PriorityQueue<>(
            Comparator.<Integer, Action>comparing(i -> Action.of(change(i)))
                .thenComparing(i -> change(i).id())
                .thenComparing(i -> i));
    IntStream.range(0, steps.size()).filter(i -> waiting[i] == 0).forEach(ready::add);
    List<PlannedStep> sorted = new ArrayList<>();
    while (!ready.isEmpty()) {
      int next = ready.remove();
      sorted.add(steps.get(next));
      for (int successor : successors.get(next)) {
        if (--waiting[successor] == 0) {
          ready.add(successor);
        }
      }
    }
    if (sorted.size() < steps.size()) {
      List<ObjectId> stuck =
          IntStream.range(0, steps.size())
              .filter(i -> waiting[i] > 0)
              .mapToObj(i -> change(i).id())
              .distinct()
              .toList();
      throw new CatalogException(
          "cycle",
          "these changes wait for each other: " + Spelling.list(stuck),
          "Make them in two applies.");
    }
    return sorted;
  }

  private ObjectChange change(int index) {
    return steps.get(index).change();
  }

  private static boolean isSchema(ObjectChange change) {
    return change.id().kind() == ObjectKind.SCHEMA;
  }

  private static boolean isRename(ObjectChange change) {
    return !change.id().equals(change.liveId());
  }
}
