package dev.catalogascode.core.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Immutable copies with a fixed order, so that the same input gives the same bytes. */
final class Copies {
  private Copies() {}

  static Map<String, String> sorted(Map<String, String> map) {
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(map));
  }

  static List<String> append(List<String> parts, String last) {
    List<String> longer = new ArrayList<>(parts);
    longer.add(last);
    return longer;
  }
}
