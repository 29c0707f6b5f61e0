package dev.catalogascode.planner.diff;

import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.ArrayList;
import java.util.List;

/** What a diff has to say besides its changes. */
public final class Findings {
  private final List<Problem> problems = new ArrayList<>();
  private final List<LeftAlone> leftAlone = new ArrayList<>();

  void add(Problem problem) {
    problems.add(problem);
  }

  void leave(ObjectId object, Member member, String reason) {
    leftAlone.add(new LeftAlone(object, member, reason));
  }

  /** Returns warnings, and errors that block the plan. */
  public List<Problem> problems() {
    return problems;
  }

  public List<LeftAlone> leftAlone() {
    return leftAlone;
  }
}
