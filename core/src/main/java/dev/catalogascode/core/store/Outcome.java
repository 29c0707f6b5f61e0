package dev.catalogascode.core.store;

import java.util.Locale;

/** How a step or a run ended. */
public enum Outcome {
  DONE,
  FAILED,
  UNKNOWN;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
