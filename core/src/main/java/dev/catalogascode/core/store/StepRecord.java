package dev.catalogascode.core.store;

import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.model.ObjectId;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A step in the history of runs.
 *
 * @param number the step's place in its run, from 1
 * @param summary what the step changes, as a plan words it
 */
public record StepRecord(long run, int number, ObjectId object, String summary) {
  private static final Pattern PROPERTY =
      Pattern.compile("(?<=property )(.{1,200}?) ('(?:[^']++|'')*+')(?: -> ('(?:[^']++|'')*+'))?");

  /** A stored summary may have a secret that was not recognised when it was written. */
  public StepRecord {
    summary =
        PROPERTY
            .matcher(summary)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        found.group(1)
                            + " "
                            + shown(found.group(1), found.group(2))
                            + (found.group(3) == null
                                ? ""
                                : " -> " + shown(found.group(1), found.group(3)))));
    summary = Secrets.masked(summary);
  }

  private static String shown(String key, String quoted) {
    return "'" + Secrets.shown(key, quoted.substring(1, quoted.length() - 1)) + "'";
  }
}
