package dev.catalogascode.planner.declared;

import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.ColumnReferences;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.project.Hints;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What makes a table wrong on any engine. */
final class TableCheck {
  private final Table table;
  private final Spelled spelled;
  private final List<Problem> problems;
  private boolean respells;

  TableCheck(Table table, Spelled spelled, List<Problem> problems) {
    this.table = table;
    this.spelled = spelled;
    this.problems = problems;
  }

  /** Returns the table with its keys and layout spelling columns as the column list does. */
  Table check(Hints hints) {
    if (table.columns().isEmpty()) {
      error("no-columns", Member.SELF, table.id() + " has no columns", "Declare at least one.");
    }
    columns(table.columns(), ColumnPath.ROOT, hints);
    Set<String> seen = new HashSet<>();
    table.indexes().forEach(index -> distinct(index.member(), seen));
    table.constraints().forEach(rule -> distinct(Member.constraint(rule.name()), seen));
    table.partitions().forEach(part -> distinct(Member.partition(part.name()), seen));
    ColumnReferences.of(table)
        .forEach((member, paths) -> paths.forEach(path -> reference(member, path, hints)));
    for (Index index : table.indexes()) {
      if (index.parts().size() > 1
          && index.columns().stream().map(this::resolve).distinct().count()
              < index.columns().size()) {
        error(
            "bad-key", index.member(), index.member() + " names a column twice", "Name each once.");
      }
    }
    return respells ? ColumnReferences.rename(table, this::resolve) : table;
  }

  private void columns(List<Column> columns, ColumnPath parent, Hints hints) {
    Set<String> names = new HashSet<>();
    Map<String, String> claims = new HashMap<>();
    for (Column column : columns) {
      ColumnPath path = parent.child(column.name());
      if (!names.add(spelled.name(column.name()))) {
        twice(Member.column(path));
      }
      for (String former : hints.formerNames().getOrDefault(Member.column(path), List.of())) {
        String other = claims.putIfAbsent(spelled.name(former), column.name());
        if (other != null && !other.equals(column.name())) {
          error(
              "conflict",
              Member.column(path),
              "both " + other + " and " + column.name() + " say that they were " + former,
              "Keep the was of only one.\n" + Hints.HOW_TO_FORGET);
        }
      }
      if (column.name().isEmpty()) {
        error("bad-name", Member.column(path), "a column needs a name", "Give it one.");
      }
      if (!column.type().children().isEmpty()) {
        columns(column.type().children(), path, hints);
      }
    }
  }

  private void distinct(Member member, Set<String> seen) {
    if (!seen.add(spelled.key(member))) {
      twice(member);
    }
  }

  /** Members with no name yet get different ones later. */
  private void twice(Member member) {
    if (!member.path().contains("")) {
      error(
          "duplicate-name", member, member + " is declared twice", "Remove or rename one of them.");
    }
  }

  private void reference(Member user, ColumnPath path, Hints hints) {
    ColumnPath resolved = resolve(path);
    respells |= !resolved.equals(path);
    if (table.column(resolved).isEmpty()) {
      List<Column> siblings =
          table
              .column(resolve(path.parent()))
              .map(parent -> parent.type().children())
              .orElse(table.columns());
      Optional<String> renamed =
          renamedTo(path.last(), siblings, resolve(path.parent()), hints, spelled);
      error(
          "unknown-column",
          user,
          user + " names the column " + path + ", which " + table.name() + " does not declare",
          renamed
              .map(name -> "It is now called " + name + ", so write that here too.")
              .orElseGet(
                  () ->
                      Suggestions.didYouMean(
                          path.last(),
                          siblings.stream().map(Column::name).toList(),
                          "Declare it, or name another.")));
    }
  }

  /** Returns the column whose {@code was} has this name. */
  static Optional<String> renamedTo(
      String written, List<Column> siblings, ColumnPath parent, Hints hints, Spelled spelled) {
    return siblings.stream()
        .map(Column::name)
        .filter(
            name ->
                hints
                    .formerNames()
                    .getOrDefault(Member.column(parent.child(name)), List.of())
                    .stream()
                    .anyMatch(former -> spelled.name(former).equals(spelled.name(written))))
        .findFirst();
  }

  private ColumnPath resolve(ColumnPath written) {
    if (table.column(written).isPresent()) {
      return written;
    }
    ColumnPath path = ColumnPath.ROOT;
    List<Column> level = table.columns();
    for (String part : written.parts()) {
      Optional<Column> found =
          level.stream()
              .filter(column -> spelled.name(column.name()).equals(spelled.name(part)))
              .findFirst();
      path = path.child(found.map(Column::name).orElse(part));
      level = found.map(column -> column.type().children()).orElse(List.of());
    }
    return path;
  }

  private void error(String code, Member member, String message, String fix) {
    problems.add(Problem.error(code, table.id(), member, message, fix));
  }
}
