package dev.catalogascode.commands;

/** How a command ended. */
public enum ExitCode {
  /** Done, or a plan that can be applied. */
  OK(0),
  /** Bad files or options, an unreachable engine, or a failed step. */
  ERROR(1),
  /** {@code check} found steps. */
  DIFFERENT(2),
  /** A refused change, an unaccepted hazard or a failed data check. */
  BLOCKED(3),
  /** The saved plan is stale, or another apply holds the lock. */
  BUSY(4);

  private final int number;

  ExitCode(int number) {
    this.number = number;
  }

  public int number() {
    return number;
  }
}
