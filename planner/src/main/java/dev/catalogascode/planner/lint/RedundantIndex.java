package dev.catalogascode.planner.lint;

import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.Table;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Another index does all that this one does. */
final class RedundantIndex implements Check {

  @Override
  public void check(CatalogObject object, Report report) {
    if (!(object instanceof Table table)) {
      return;
    }

    List<Index> indexes = table.indexes();
    for (int i = 0; i < indexes.size(); i++) {
      Index index = indexes.get(i);
      for (int j = 0; j < indexes.size(); j++) {
        Index other = indexes.get(j);
        // Of two that are the same, the first stays.
        if (i != j && covers(other, index) && (j < i || !covers(index, other))) {
          report.add(
              index.member(),
              describe(index) + " of " + table.name() + " is covered by " + describe(other),
              "Remove it: it slows writes, and serves no query that the other does not.");
          break;
        }
      }
    }
  }

  private static String describe(Index index) {
    return index.name().isEmpty() ? index.definition() : index.member().toString();
  }

  private static boolean covers(Index wider, Index index) {
    boolean same = wider.parts().size() == index.parts().size();
    boolean replaces =
        switch (index.kind()) {
          case PRIMARY -> false;
          case UNIQUE ->
              same && (wider.kind() == Index.Kind.PRIMARY || wider.kind() == Index.Kind.UNIQUE);
          case INDEX -> wider.kind() != Index.Kind.FULLTEXT && wider.kind() != Index.Kind.SPATIAL;
          case FULLTEXT, SPATIAL -> same && wider.kind() == index.kind();
        };
    return replaces
        && options(wider).equals(options(index))
        && wider.parts().size() >= index.parts().size()
        && IntStream.range(0, index.parts().size())
            .allMatch(
                i ->
                    wider
                        .parts()
                        .get(i)
                        .toString()
                        .equalsIgnoreCase(index.parts().get(i).toString()));
  }

  /** An invisible index, or one of another structure, does another job. */
  private static Map<String, String> options(Index index) {
    Map<String, String> options = new HashMap<>(index.properties());
    options.remove("comment");
    return options;
  }
}
