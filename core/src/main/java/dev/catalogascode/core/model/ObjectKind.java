package dev.catalogascode.core.model;

import java.util.Locale;

/** The kinds of object that have a name of their own. */
public enum ObjectKind {
  CATALOG,
  SCHEMA,
  TABLE,
  VIEW;

  /** Returns the word that files, reports and the store use. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
