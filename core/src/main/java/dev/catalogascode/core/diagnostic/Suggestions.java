package dev.catalogascode.core.diagnostic;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;
import java.util.TreeSet;

/** Finds the word that a misspelled one was meant to be. */
public final class Suggestions {
  private Suggestions() {}

  /** Returns the nearest candidate, if it is near enough to be a slip. Case is free. */
  public static Optional<String> closest(String word, Collection<String> candidates) {
    String typed = word.toLowerCase(Locale.ROOT);
    int limit = typed.length() < 5 ? 1 : Math.min(3, 1 + typed.length() / 5);
    String best = null;
    for (String candidate : new TreeSet<>(candidates)) {
      if (Math.abs(candidate.length() - typed.length()) > limit) {
        continue;
      }
      int distance = distance(typed, candidate.toLowerCase(Locale.ROOT));
      if (distance <= limit) {
        best = candidate;
        limit = distance - 1;
      }
    }
    return Optional.ofNullable(best);
  }

  /** Returns a "Did you mean" sentence, or the other advice when no candidate is near. */
  public static String didYouMean(String word, Collection<String> candidates, String otherwise) {
    return closest(word, candidates)
        .map(near -> "Did you mean \"" + near + "\"?")
        .orElse(otherwise);
  }

  /** Edit distance in which swapping two neighbours costs one. */
  private static int distance(String from, String to) {
    int[][] cost = new int[from.length() + 1][to.length() + 1];
    for (int i = 0; i <= from.length(); i++) {
      for (int j = 0; j <= to.length(); j++) {
        if (i == 0 || j == 0) {
          cost[i][j] = i + j;
          continue;
        }
        int replace = cost[i - 1][j - 1] + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
        cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
        if (i > 1
            && j > 1
            && from.charAt(i - 1) == to.charAt(j - 2)
            && from.charAt(i - 2) == to.charAt(j - 1)) {
          cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
      }
    }
    return cost[from.length()][to.length()];
  }
}
