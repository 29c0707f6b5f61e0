package dev.catalogascode.planner.view;

import dev.catalogascode.core.model.DataType;
import dev.catalogascode.core.model.ObjectName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one view's query.
 *
 * @param outputs its columns, as far as they are known
 * @param complete whether those are all of its columns
 * @param relations the tables and views that it names
 * @param reads every column of those that it uses, in filters and joins too
 * @param usesStar whether its columns follow those of what it reads
 * @param unverified why Calcite could not vouch for it, or null
 * @param canonical equal for two queries only if they are the same but for spelling; or null
 */
public record Analysis(
    List<Output> outputs,
    boolean complete,
    Set<ObjectName> relations,
    Set<ColumnRef> reads,
    boolean usesStar,
    List<Missing> missing,
    @Nullable String unverified,
    @Nullable String canonical) {

  /**
   * One column of a query.
   *
   * @param name empty for an expression with no alias
   * @param origins the columns that its value is made of
   */
  public record Output(String name, DataType type, Set<ColumnRef> origins) {
    Output with(String newName) {
      return new Output(newName, type, origins);
    }
  }

  /** A name that certainly means nothing, or two things, at its place in the query. */
  public record Missing(String code, String what, String fix, int line, int column) {}

  /** Returns the analysis of a query of which only the tables are known. */
  static Analysis opaque(Set<ObjectName> relations, String reason) {
    return new Analysis(List.of(), false, relations, Set.of(), false, List.of(), reason, null);
  }

  /** Returns a name that two of its columns have. */
  Optional<String> repeatedName() {
    Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    return outputs.stream()
        .map(Output::name)
        .filter(name -> !name.isEmpty() && !seen.add(name))
        .findFirst();
  }

  boolean isOpaque() {
    return outputs.isEmpty() && reads.isEmpty() && unverified != null;
  }
}
