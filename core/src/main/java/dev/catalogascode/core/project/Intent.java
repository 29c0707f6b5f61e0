package dev.catalogascode.core.project;

/** What the files want for an object or a member. */
public enum Intent {
  /** It exists, as defined. */
  PRESENT,
  /**
   * It goes, but nobody has accepted a loss of data: an SQL DROP, or an option that is stated as
   * empty, such as {@code partitioning: []}, {@code comment: ''} or {@code external: false}.
   */
  ABSENT,
  /** A partition goes, and its rows move into the others. */
  MERGED,
  /** It goes, and the line accepts one drop. */
  DROPPED,
  /** As {@code DROPPED}, and its files are deleted too. */
  PURGED,
  /** The project forgets it and touches nothing. */
  RELEASED;

  public boolean removes() {
    return this == ABSENT || this == MERGED || acceptsLoss();
  }

  public boolean acceptsLoss() {
    return this == DROPPED || this == PURGED;
  }
}
