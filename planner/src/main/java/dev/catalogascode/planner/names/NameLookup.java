package dev.catalogascode.planner.names;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.Spelling;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** Finds what a user means by a full name, or by its last parts. */
public final class NameLookup {
  private NameLookup() {}

  /** Returns every name that the written one may mean. */
  public static List<String> matches(String written, Collection<String> names) {
    String ending = "." + written.toLowerCase(Locale.ROOT);
    return names.contains(written)
        ? List.of(written)
        : names.stream()
            .filter(name -> ("." + name).toLowerCase(Locale.ROOT).endsWith(ending))
            .sorted()
            .toList();
  }

  /**
   * Returns the one name that is meant.
   *
   * @param kinds what the names are of, for the message
   */
  public static String find(String written, Collection<String> names, String kinds) {
    List<String> matches = matches(written, names);
    if (matches.size() > 1) {
      throw new CatalogException(
          "ambiguous-name",
          "\"" + written + "\" matches " + Spelling.list(matches.stream().limit(10).toList()),
          "Give more of the name.");
    }
    if (matches.isEmpty()) {
      throw new CatalogException(
          "unknown-name",
          "no declared " + kinds + " is called \"" + written + "\"",
          Suggestions.didYouMean(written, names, "Write its full name, or its last parts."));
    }
    return matches.get(0);
  }
}
