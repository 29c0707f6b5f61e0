package dev.catalogascode.mysql.engine;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.Member;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The server's character sets and collations.
 *
 * @param defaults each character set's default collation
 * @param widths each character set's most bytes per character
 * @param all empty with no connection
 */
public record Collations(
    Map<String, String> defaults, Map<String, Integer> widths, Set<String> all) {
  public static final String BINARY = "binary";
  static final Collations ASSUMED =
      new Collations(
          Map.of("utf8mb4", "utf8mb4_0900_ai_ci", "latin1", "latin1_swedish_ci", BINARY, BINARY),
          Map.of("utf8mb4", 4, "utf8mb3", 3),
          Set.of());

  public static String spelling(String name) {
    String lower = name.toLowerCase(Locale.ROOT);
    return lower.equals("utf8") || lower.startsWith("utf8_")
        ? "utf8mb3" + lower.substring(4)
        : lower;
  }

  public static String charsetOf(String collation) {
    int end = collation.indexOf('_');
    return end < 0 ? collation : collation.substring(0, end);
  }

  public int width(String collation) {
    return widths.getOrDefault(charsetOf(collation), 1);
  }

  /**
   * Returns the collation that a stated character set and collation come to.
   *
   * @param collation may leave its character set out, as {@code bin} does
   */
  public String resolve(
      @Nullable String charset, @Nullable String collation, String inherited, Member member) {
    String set = charset == null ? charsetOf(inherited) : spelling(charset);
    if (!all.isEmpty() && !defaults.containsKey(set)) {
      throw unknown("character set", set, defaults.keySet(), member);
    }
    if (collation == null || collation.equalsIgnoreCase("default")) {
      return charset == null ? inherited : defaults.getOrDefault(set, set + "_general_ci");
    }
    String name = spelling(collation);
    if (name.equals("bin") || name.startsWith("uca1400")) {
      name = set.equals(BINARY) ? BINARY : set + "_" + name;
    }
    if (!all.isEmpty() && !all.contains(name)) {
      throw unknown("collation", name, all, member);
    }
    if (charset != null && !charsetOf(name).equals(set)) {
      throw new Refusal(
          "bad-value",
          member,
          "the collation " + name + " is not one of the character set " + set,
          "Keep one of the two.");
    }
    return name;
  }

  private static Refusal unknown(String what, String name, Set<String> known, Member member) {
    return new Refusal(
        "bad-value",
        member,
        "the server has no " + what + " " + name,
        Suggestions.didYouMean(name, known, "SHOW COLLATION lists them."));
  }
}
