package dev.catalogascode.core.model;

/** One term of a table's sort order. */
public record SortOrder(Expression term, boolean descending, boolean nullsFirst) {

  /** Returns a term whose nulls are where they go by default: first ascending, last descending. */
  public static SortOrder of(Expression term, boolean descending) {
    return new SortOrder(term, descending, !descending);
  }

  public SortOrder withTerm(Expression newTerm) {
    return new SortOrder(newTerm, descending, nullsFirst);
  }

  @Override
  public String toString() {
    String nulls = nullsFirst ? " nulls first" : " nulls last";
    return term + (descending ? " desc" : "") + (nullsFirst == descending ? nulls : "");
  }
}
