package dev.catalogascode.core.connector;

import dev.catalogascode.core.diagnostic.CatalogException;

/** A step was sent, and the engine never said whether it took effect. */
public final class UnknownOutcomeException extends CatalogException {
  private static final long serialVersionUID = 1L;

  public UnknownOutcomeException(String message, Throwable cause) {
    super(
        "unknown-outcome",
        message,
        "Run apply again: it looks at what happened and goes on from there.",
        cause);
  }
}
