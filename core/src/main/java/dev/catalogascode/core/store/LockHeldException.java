package dev.catalogascode.core.store;

import dev.catalogascode.core.diagnostic.CatalogException;

/** Another apply holds the lock. */
public final class LockHeldException extends CatalogException {
  private static final long serialVersionUID = 1L;

  public LockHeldException(String holder) {
    super(
        "lock-held",
        "another apply is running: " + holder,
        "Try again when it has finished, or wait longer with --lock-wait SECONDS. The lock ends"
            + " with its process.");
  }
}
