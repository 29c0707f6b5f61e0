package dev.catalogascode.dsl.sql.lake;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.SortOrder;
import dev.catalogascode.core.model.Transform;
import dev.catalogascode.dsl.syntax.LayoutGrammar;
import dev.catalogascode.dsl.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What Iceberg adds to Spark's ALTER TABLE. */
record IcebergClauses(Context context, Tokens tokens, LakeTable table) {
  /** Reads a term of a partitioning, in any of the spellings that Spark takes. */
  static Transform transform(Tokens tokens) {
    String function = tokens.peek().keyword();
    boolean widthLast = function.equals("truncate") && tokens.peek(2).isName();
    if (!tokens.peek(1).is("(") || !(widthLast || function.matches("date(_hour)?"))) {
      return LayoutGrammar.transform(tokens);
    }
    tokens.expect(function, "(");
    List<Expression> source = List.of(new Expression.Field(new ColumnPath(tokens.path())));
    int width = widthLast && tokens.accept(",") ? tokens.integer() : 0;
    tokens.expect(")");
    return Transform.sized(
        widthLast
            ? Transform.Strategy.TRUNCATE
            : (function.equals("date") ? Transform.Strategy.DAY : Transform.Strategy.HOUR),
        width,
        source);
  }

  /** Reads a clause, if one of these comes next. */
  boolean alteration() {
    SourcePosition position = tokens.position();
    if (tokens.at("write")) {
      write(position);
    } else if (tokens.peek(1).is("partition") && tokens.peek(2).is("field")) {
      partitionField(position);
    } else if (tokens.peek(1).is("identifier") && tokens.peek(2).is("fields")) {
      identifierFields(position);
    } else {
      return false;
    }
    return true;
  }

  private void partitionField(SourcePosition position) {
    String verb = tokens.peek().keyword();
    if (!tokens.acceptAny("add", "drop", "replace")) {
      throw tokens.expected("ADD, DROP or REPLACE");
    }
    tokens.expect("partition", "field");
    List<Transform> terms = new ArrayList<>(table.build().partitioning());
    if (!verb.equals("add")) {
      Transform written = transform(tokens);
      terms.remove(
          terms.stream()
              .filter(term -> isCalled(term, written))
              .findFirst()
              .orElseThrow(() -> table.missing("partition field " + written, position)));
    }
    if (verb.equals("replace")) {
      tokens.expect("with");
    }
    if (!verb.equals("drop")) {
      Transform added = transform(tokens);
      terms.add(added);
      if (tokens.accept("as")) {
        context
            .diagnostics()
            .warning(
                "not-applied",
                tokens.position(),
                "the partition field's name " + tokens.peek() + " is not applied or compared",
                "A new field gets Iceberg's own name, and an existing one keeps its name.");
        table.draft().remember(tokens.name(), added.toString());
      }
    }
    table.partitionBy(terms, position);
  }

  private boolean isCalled(Transform term, Transform written) {
    String name = written.toString();
    String column = term.arguments().get(0).toString().replace('.', '_');
    String own = column + "_" + term.function().replace("truncate", "trunc");
    return Stream.of(term.toString(), own, own + "_" + term.size()).anyMatch(name::equalsIgnoreCase)
        || table.draft().recall(name).filter(term.toString()::equals).isPresent();
  }

  private void write(SourcePosition position) {
    tokens.expect("write");
    Distribution.Strategy strategy = null;
    boolean distributed = false;
    List<SortOrder> orders = List.of();
    do {
      if (tokens.accept("distributed", "by", "partition")) {
        distributed = true;
      } else if (tokens.accept("unordered")) {
        strategy = Distribution.Strategy.NONE;
      } else {
        strategy = tokens.accept("locally") ? null : Distribution.Strategy.RANGE;
        tokens.expect("ordered", "by");
        orders =
            tokens.at("(")
                ? tokens.bracketedList(LayoutGrammar::sortOrder)
                : tokens.list(LayoutGrammar::sortOrder);
      }
    } while (!tokens.atEnd());
    table.sortBy(orders, position);
    if (distributed || strategy != null) {
      table.settings(
          table.settings().with(Member.property("write.distribution-mode"), null), position);
      table.distribute(
          Distribution.of(distributed ? Distribution.Strategy.HASH : requireNonNull(strategy)),
          position);
    }
  }

  private void identifierFields(SourcePosition position) {
    boolean drops = tokens.accept("drop");
    if (!drops) {
      tokens.expect("set");
    }
    tokens.expect("identifier", "fields");
    List<ColumnPath> named = tokens.list(table::path);
    Optional<Index> old = table.build().primaryKey();
    List<ColumnPath> columns =
        drops
            ? old.stream()
                .flatMap(key -> key.columns().stream())
                .filter(path -> !named.contains(path))
                .toList()
            : named;
    old.ifPresent(table::drop);
    if (!columns.isEmpty()) {
      table.add(Index.primaryKey(columns), position);
    }
  }
}
