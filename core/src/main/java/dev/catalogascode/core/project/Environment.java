package dev.catalogascode.core.project;

/**
 * The environment that a run is for.
 *
 * @param store empty for the local store
 */
public record Environment(String name, boolean isProtected, ConnectionSpec store) {
  public static final String LOCAL = "local";
}
