package dev.catalogascode.core.connector;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Suggestions;
import java.util.Collection;
import java.util.List;

/** Checks the keys of a catalog's {@code connection}. No message quotes a value. */
public final class ConnectionKeys {
  private ConnectionKeys() {}

  /**
   * Refuses the first key that the connector does not read, since it is probably misspelled.
   *
   * @param fix what to say when no known key is close
   */
  public static void check(
      String engine, Collection<String> given, List<String> known, String fix) {
    for (String key : given) {
      if (!known.contains(key)) {
        throw bad(
            "a " + engine + " connection has no key \"" + key + "\"",
            Suggestions.didYouMean(key, known, fix));
      }
    }
  }

  public static CatalogException bad(String message, String fix) {
    return new CatalogException("bad-connection", message, fix);
  }
}
