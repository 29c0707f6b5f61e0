package dev.catalogascode.core.connector;

import dev.catalogascode.core.model.ObjectId;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The result of an inspection.
 *
 * @param listed everything that exists in the scope's schemas, and those schemas, read or not
 * @param objects what was read whole
 * @param unreadable what exists and was asked for but could not be read, with the reason
 * @param foreign what shares the engine's names but is not this connector's to manage, such as an
 *     Iceberg table in a Hive database, as a noun phrase. It is listed, and never changed.
 */
public record LiveCatalog(
    Set<ObjectId> listed,
    Map<ObjectId, LiveObject> objects,
    Map<ObjectId, String> unreadable,
    Map<ObjectId, String> foreign) {
  public static final LiveCatalog EMPTY = new LiveCatalog(Set.of(), Map.of(), Map.of());

  public LiveCatalog {
    // Not copyOf: its probing is slow on the clustered hashes of names such as t1, t2, t3.
    listed = Collections.unmodifiableSet(new HashSet<>(listed));
    objects = Collections.unmodifiableMap(new HashMap<>(objects));
    unreadable = Map.copyOf(unreadable);
    foreign = Map.copyOf(foreign);
  }

  public LiveCatalog(
      Set<ObjectId> listed, Map<ObjectId, LiveObject> objects, Map<ObjectId, String> unreadable) {
    this(listed, objects, unreadable, Map.of());
  }

  public Optional<LiveObject> find(ObjectId id) {
    return Optional.ofNullable(objects.get(id));
  }
}
