package dev.catalogascode.core.project;

import java.util.List;

/**
 * The environment that a run is for.
 *
 * @param store empty for the local store
 * @param others the names of the others that the project states
 * @param hasUnseenStores whether one of those may have another shared store than this one
 */
public record Environment(
    String name,
    boolean isProtected,
    ConnectionSpec store,
    List<String> others,
    boolean hasUnseenStores) {
  public static final String LOCAL = "local";

  public boolean isLocal() {
    return name.equals(LOCAL);
  }
}
