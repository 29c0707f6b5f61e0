package dev.catalogascode.core.project;

/** What to do with something live that the files never declared. */
public enum Undeclared {
  REPORT,
  IGNORE,
  DROP
}
