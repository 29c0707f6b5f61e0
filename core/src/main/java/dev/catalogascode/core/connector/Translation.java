package dev.catalogascode.core.connector;

import dev.catalogascode.core.change.Step;
import java.util.List;

/**
 * The steps for a catalog's changes.
 *
 * @param problems an error refuses its change and blocks the plan, whatever is accepted or allowed
 * @param prelude the SQL that sets a session up for the steps' statements
 */
public record Translation(List<Step> steps, List<Problem> problems, List<String> prelude) {
  public Translation {
    steps = List.copyOf(steps);
    problems = List.copyOf(problems);
    prelude = List.copyOf(prelude);
  }
}
