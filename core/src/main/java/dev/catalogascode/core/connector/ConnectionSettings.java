package dev.catalogascode.core.connector;

import java.nio.file.Path;
import java.util.Map;

/**
 * What a connector needs to reach one catalog.
 *
 * @param properties the {@code connection} with its secrets resolved; empty for an embedded catalog
 * @param projectRoot what relative paths start from
 * @param embeddedDirectory where an embedded catalog keeps its files; it may not exist yet
 */
public record ConnectionSettings(
    String catalog, Map<String, String> properties, Path projectRoot, Path embeddedDirectory) {
  public ConnectionSettings {
    properties = Map.copyOf(properties);
  }

  /** Leaves the values out, since they hold secrets. */
  @Override
  public String toString() {
    return "connection to " + catalog;
  }
}
