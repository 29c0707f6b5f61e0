package dev.catalogascode.core.change;

import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** What turns one map of properties into another, in the order of the keys. */
public record PropertyChanges(Map<String, String> set, Set<String> removed) {
  public static PropertyChanges between(Map<String, String> before, Map<String, String> after) {
    Map<String, String> set = new TreeMap<>(after);
    set.entrySet().removeIf(entry -> entry.getValue().equals(before.get(entry.getKey())));
    Set<String> removed = new TreeSet<>(before.keySet());
    removed.removeAll(after.keySet());
    return new PropertyChanges(set, removed);
  }
}
