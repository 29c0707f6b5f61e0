package dev.catalogascode.core.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * The short lists that names are made of. A plan makes and compares millions, so no iterator is
 * used.
 */
final class Parts {
  private Parts() {}

  static List<String> append(List<String> parts, String last) {
    return switch (parts.size()) {
      case 0 -> List.of(last);
      case 1 -> List.of(parts.get(0), last);
      case 2 -> List.of(parts.get(0), parts.get(1), last);
      default -> Stream.concat(parts.stream(), Stream.of(last)).toList();
    };
  }

  static List<String> withoutLast(List<String> parts) {
    return parts.size() == 3
        ? List.of(parts.get(0), parts.get(1))
        : parts.subList(0, parts.size() - 1);
  }

  static boolean equal(List<?> first, List<?> second) {
    int size = first.size();
    if (size != second.size()) {
      return false;
    }
    // Names of one schema differ at their ends.
    for (int i = size - 1; i >= 0; i--) {
      if (!first.get(i).equals(second.get(i))) {
        return false;
      }
    }
    return true;
  }

  static int hash(List<?> parts) {
    int hash = 1;
    for (int i = parts.size() - 1; i >= 0; i--) {
      hash = 31 * hash + parts.get(i).hashCode();
    }
    return hash;
  }
}
