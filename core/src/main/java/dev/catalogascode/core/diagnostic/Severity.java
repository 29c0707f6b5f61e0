package dev.catalogascode.core.diagnostic;

import java.util.Locale;

/** Whether a finding stops the run. */
public enum Severity {
  ERROR,
  WARNING;

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
