package dev.catalogascode.core.model;

import java.util.List;
import java.util.Locale;

/** A rule on rows other than a key. */
public sealed interface Constraint {

  /** Returns the name, which is empty where the author gave none until the connector names it. */
  String name();

  Constraint withName(String newName);

  /** Returns the constraint's line without its name. */
  String definition();

  /** Returns the columns of its own table that the constraint is known to use. */
  List<ColumnPath> columns();

  /** What a foreign key does when the row that it points at goes or changes. */
  enum Action {
    NO_ACTION,
    RESTRICT,
    CASCADE,
    SET_NULL,
    SET_DEFAULT;

    public String words() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  /** A reference to a table of the same catalog. */
  record ForeignKey(
      String name,
      List<ColumnPath> columns,
      ObjectName table,
      List<ColumnPath> referencedColumns,
      Action onDelete,
      Action onUpdate)
      implements Constraint {
    public ForeignKey {
      columns = List.copyOf(columns);
      referencedColumns = List.copyOf(referencedColumns);
    }

    @Override
    public ForeignKey withName(String newName) {
      return new ForeignKey(newName, columns, table, referencedColumns, onDelete, onUpdate);
    }

    public ForeignKey withColumns(List<ColumnPath> newColumns) {
      return new ForeignKey(name, newColumns, table, referencedColumns, onDelete, onUpdate);
    }

    public ForeignKey withTarget(ObjectName newTable, List<ColumnPath> newReferencedColumns) {
      return new ForeignKey(name, columns, newTable, newReferencedColumns, onDelete, onUpdate);
    }

    @Override
    public String definition() {
      return "foreign key ("
          + Spelling.list(columns)
          + ") references "
          + Spelling.path(table.withinCatalog())
          + " ("
          + Spelling.list(referencedColumns)
          + ")"
          + (onDelete == Action.NO_ACTION ? "" : " on delete " + onDelete.words())
          + (onUpdate == Action.NO_ACTION ? "" : " on update " + onUpdate.words());
    }

    @Override
    public String toString() {
      return Spelling.name(name) + " " + definition();
    }
  }

  /** A condition that every row meets. */
  record Check(String name, Expression.Sql condition, boolean enforced) implements Constraint {
    @Override
    public Check withName(String newName) {
      return new Check(newName, condition, enforced);
    }

    @Override
    public List<ColumnPath> columns() {
      return condition.columns();
    }

    @Override
    public String definition() {
      return "check " + condition + (enforced ? "" : " not enforced");
    }

    @Override
    public String toString() {
      return Spelling.name(name) + " " + definition();
    }
  }
}
