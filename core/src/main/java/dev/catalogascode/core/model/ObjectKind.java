package dev.catalogascode.core.model;

import java.util.Locale;

/** The kinds of object that have a name of their own. */
public enum ObjectKind {
  CATALOG,
  SCHEMA,
  TABLE,
  VIEW,
  FILESET,
  TAG,
  POLICY,
  ROLE;

  /**
   * Returns whether objects of this kind are the project's own, and in no catalog. Their names have
   * one part.
   */
  public boolean governs() {
    return this == TAG || this == POLICY || this == ROLE;
  }

  /** Returns whether queries read objects of this kind. */
  public boolean isRelation() {
    return this == TABLE || this == VIEW;
  }

  /** Returns the word that files, reports and the store use. */
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
