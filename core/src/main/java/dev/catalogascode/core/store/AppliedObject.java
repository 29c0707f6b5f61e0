package dev.catalogascode.core.store;

import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.Map;

/**
 * What the store remembers about one object. Maps are keyed by {@link Member#key()}.
 *
 * @param members each member that this project applied, with a digest of its value then
 * @param spentDrops how often each {@code dropped} or {@code accept} line has been used up
 */
public record AppliedObject(
    ObjectId id, Role role, Map<String, String> members, Map<String, Integer> spentDrops) {

  /** Why the store knows the object. */
  public enum Role {
    /** The files declared it, so taking it out of them removes it. */
    DECLARED,
    /** A catalog or schema that only holds declared objects. It is never removed. */
    IMPLIED,
    /** It was dropped, and the line that dropped it is still in the files. */
    DROPPED
  }

  public AppliedObject {
    members = Map.copyOf(members);
    spentDrops = Map.copyOf(spentDrops);
  }
}
