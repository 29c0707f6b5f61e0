package dev.catalogascode.core.store;

import dev.catalogascode.core.model.ObjectId;
import java.util.List;

/** A change to the applied objects: first {@code forget}, then {@code remember}. */
public record StateUpdate(List<ObjectId> forget, List<AppliedObject> remember) {
  public static final StateUpdate NONE = new StateUpdate(List.of(), List.of());

  public StateUpdate {
    forget = List.copyOf(forget);
    remember = List.copyOf(remember);
  }
}
