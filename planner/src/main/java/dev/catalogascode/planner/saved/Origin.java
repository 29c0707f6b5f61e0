package dev.catalogascode.planner.saved;

import java.nio.file.Path;
import java.util.Map;

/**
 * Where a plan is made from, and where it leads.
 *
 * @param root the project's folder, which may differ between saving and applying
 * @param connections by catalog, with their secrets resolved
 */
public record Origin(Path root, Map<String, Map<String, String>> connections) {
  /** Leaves the connections out, since they hold secrets. */
  @Override
  public String toString() {
    return root.toString();
  }
}
