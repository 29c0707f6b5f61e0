package dev.catalogascode.core.connector;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** An engine that holds tags, policies, owners, roles and grants, for this project and others. */
public interface GovernanceHost {
  /** Returns a text that is equal for two catalogs exactly when they have the same host. */
  String address();

  /** Returns whether the engine holds a fact. Any other stays in the store. */
  boolean holds(ObjectId object, Member member, String value);

  /**
   * Returns whether the engine may leave a fact that it holds out of a reading, so that the store's
   * word counts.
   */
  boolean mayOmit(Member member, String value);

  /** Lists the tags, policies and roles that the user may see. */
  Set<ObjectId> definitions();

  /**
   * Reads afresh, in the form of {@link dev.catalogascode.core.model.Governed#facts}. What does not
   * exist is left out.
   *
   * @param definitions each is read whole, with every object that it is attached to
   * @param owned the objects whose owners are read
   */
  Map<ObjectId, Map<Member, String>> read(Set<ObjectId> definitions, Set<ObjectId> owned);

  /** Returns why the engine cannot make a change, if it cannot. */
  List<Problem> review(ObjectChange change);

  /** Makes what is still missing of a change, so that running it twice is harmless. */
  void execute(ObjectChange change);
}
