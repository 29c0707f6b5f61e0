package dev.catalogascode.planner.declared;

import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Constraint;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.project.Declaration;
import java.util.List;
import java.util.Optional;

/**
 * Finds the foreign keys of a table that name their parent, or a column of it, as it was called.
 */
record ForeignKeyCheck(
    DeclaredCatalog catalog, Table table, Spelled spelled, List<Problem> problems) {

  void check() {
    for (Constraint rule : table.constraints()) {
      if (rule instanceof Constraint.ForeignKey key) {
        ObjectId parent = catalog.stored(ObjectId.table(key.table()));
        catalog
            .renamedTo(parent)
            .ifPresent(now -> error("unknown-table", key, key.table().toString(), now.name()));
        catalog.find(parent).ifPresent(declaration -> columns(key, declaration));
      }
    }
  }

  private void columns(Constraint.ForeignKey key, Declaration declaration) {
    if (declaration.object() instanceof Table parent) {
      for (ColumnPath path : key.referencedColumns()) {
        renamedTo(path.last(), parent, declaration)
            .ifPresent(
                now ->
                    error("unknown-column", key, "the column " + path + " of " + key.table(), now));
      }
    }
  }

  private Optional<String> renamedTo(String written, Table parent, Declaration declaration) {
    boolean exists =
        parent.columns().stream()
            .anyMatch(column -> spelled.name(column.name()).equals(spelled.name(written)));
    return exists
        ? Optional.empty()
        : TableCheck.renamedTo(
            written, parent.columns(), ColumnPath.ROOT, declaration.hints(), spelled);
  }

  private void error(String code, Constraint.ForeignKey key, String written, Object now) {
    problems.add(
        Problem.error(
            code,
            table.id(),
            Member.constraint(key.name()),
            "a foreign key of " + table.name() + " references " + written + " by a former name",
            "It is now called " + now + ", so write that here too."));
  }
}
