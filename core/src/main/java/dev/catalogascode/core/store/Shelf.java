package dev.catalogascode.core.store;

import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.Map;

/** A part of the store, for the objects that no engine holds. */
public interface Shelf {
  /** What is on a shelf. Its word is part of the store's format. */
  enum Kind {
    FILESETS,
    GOVERNANCE
  }

  /** Returns every object with its members. A store that does not exist yet has none. */
  Map<ObjectId, Map<Member, String>> read();

  /** Replaces these objects in one write, and removes each that is given with no members. */
  void write(Map<ObjectId, Map<Member, String>> objects);
}
