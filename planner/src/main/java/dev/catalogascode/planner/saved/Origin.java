package dev.catalogascode.planner.saved;

import dev.catalogascode.planner.report.Destination;
import dev.catalogascode.planner.report.Masking;
import java.nio.file.Path;
import java.util.Map;

/**
 * Where a plan is made from, and where it leads.
 *
 * @param root the project's folder, which may differ between saving and applying
 * @param connections by catalog
 * @param store the identity of a shared store, and nothing for the local one
 */
public record Origin(
    Path root,
    Destination destination,
    Map<String, Connection> connections,
    Map<String, String> store,
    Masking masking) {
  /**
   * A catalog's connection.
   *
   * @param settings with their secrets resolved
   * @param identity all of them but secrets and time limits
   */
  public record Connection(Map<String, String> settings, Map<String, String> identity) {
    /** Leaves the settings out, since they hold secrets. */
    @Override
    public String toString() {
      return "connection with " + settings.keySet();
    }
  }
}
