package dev.catalogascode.core.model;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/** Immutable copies with a fixed order, so that the same input gives the same bytes. */
final class Copies {
  private Copies() {}

  static Map<String, String> sorted(Map<String, String> map) {
    return map.isEmpty() ? Map.of() : Collections.unmodifiableMap(new TreeMap<>(map));
  }
}
