package dev.catalogascode.planner.plan;

import dev.catalogascode.core.change.Hazard;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.ObjectId;
import java.util.regex.Pattern;

/** One {@code --allow HAZARD[:GLOB]}. */
public record Allowance(Hazard.Kind hazard, Pattern names) {
  /** Reads the option. In the glob, {@code *} is any text and {@code ?} any one character. */
  public static Allowance parse(String option) {
    String[] parts = option.strip().split(":", 2);
    Hazard.Kind hazard =
        Hazard.Kind.fromWord(parts[0])
            .orElseThrow(
                () ->
                    new CatalogException(
                        "unknown-hazard",
                        "\"" + parts[0] + "\" is not a hazard",
                        Suggestions.didYouMean(
                            parts[0],
                            Hazard.Kind.words(),
                            "The hazards that block are deletes-data and narrows-type.")));
    StringBuilder regex = new StringBuilder();
    (parts.length > 1 ? parts[1] : "*")
        .codePoints()
        .forEach(
            c ->
                regex.append(
                    c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c))));
    return new Allowance(hazard, Pattern.compile(regex.toString(), Pattern.DOTALL));
  }

  /** Returns whether the glob matches the object's name, or that name and then the member's. */
  boolean covers(ObjectId object, Hazard found) {
    String name = String.join(".", object.name().parts());
    String member = name + "." + String.join(".", found.member().path());
    return found.kind() == hazard
        && (names.matcher(name).matches()
            || (!found.member().path().isEmpty() && names.matcher(member).matches()));
  }
}
