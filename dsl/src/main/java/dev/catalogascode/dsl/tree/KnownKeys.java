package dev.catalogascode.dsl.tree;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The lists of keys that readers state, each taken apart once. */
final class KnownKeys {
  private static final Map<String, Map<String, String>> LISTS = new ConcurrentHashMap<>();

  private KnownKeys() {}

  /** Returns each spelling's key, in the order of the list. */
  static Map<String, String> bySpelling(String known) {
    return LISTS.computeIfAbsent(known, KnownKeys::split);
  }

  private static Map<String, String> split(String known) {
    Map<String, String> keyBySpelling = new LinkedHashMap<>();
    for (String key : known.split(" ", -1)) {
      for (String spelling : key.split("\\|", -1)) {
        keyBySpelling.put(spelling, key);
      }
    }
    return keyBySpelling;
  }
}
