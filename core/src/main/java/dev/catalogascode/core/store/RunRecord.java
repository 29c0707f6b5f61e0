package dev.catalogascode.core.store;

/**
 * An apply in the history.
 *
 * @param endedAt empty while it runs, and after a crash
 */
public record RunRecord(
    long number, Origin origin, String startedAt, String endedAt, Outcome outcome) {
  /**
   * Where an apply comes from.
   *
   * @param commit empty outside Git
   * @param plan the checksum of its saved plan, or empty
   */
  public record Origin(String user, String commit, String plan) {}
}
