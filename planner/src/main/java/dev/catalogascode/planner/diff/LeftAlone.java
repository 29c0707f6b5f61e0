package dev.catalogascode.planner.diff;

import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;

/**
 * Something live that the plan does not touch.
 *
 * @param reason follows its name in a sentence, as "is not declared" does
 */
public record LeftAlone(ObjectId object, Member member, String reason) {
  static final String UNDECLARED = "is not declared";

  @Override
  public String toString() {
    String subject =
        switch (member.kind()) {
          case SELF -> object.toString();
          case COLUMN -> "column " + object.name() + "." + member.name();
          default -> member + " of " + object.name();
        };
    return subject + " " + reason;
  }
}
