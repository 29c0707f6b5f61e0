package dev.catalogascode.planner.lint;

import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Table;

/** A table has no primary key. */
final class MissingPrimaryKey implements Check {

  @Override
  public void check(CatalogObject object, Report report) {

    if (object instanceof Table table
        && table.primaryKey().isEmpty()
        && !table.settings().properties().containsKey("primary-key")) {
      report.add(
          Member.SELF,
          table.id() + " has no primary key",
          "Declare the columns that identify a row as its primary key.");
    }
  }
}
