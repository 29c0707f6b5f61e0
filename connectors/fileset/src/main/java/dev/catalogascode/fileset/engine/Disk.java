package dev.catalogascode.fileset.engine;

import dev.catalogascode.core.model.Fileset;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What the rules ask of the files. With no connection, there are none. */
public interface Disk {
  Disk NONE = new Disk() {};

  /**
   * Returns the name that a fileset with no record had when its directories were made.
   *
   * @param placed gives the fileset with the locations that follow from such a name
   */
  default String firstName(
      Fileset declared, List<String> formerNames, Function<String, Fileset> placed) {
    return declared.name().last();
  }

  /** Returns a fileset that is about to be created, with the first name that was found for it. */
  default Stored fresh(Fileset fileset) {
    return Stored.fresh(fileset);
  }

  /** Returns whether there are files at a fileset's locations already. */
  default boolean holdsFiles(Stored stored) {
    return false;
  }

  /** Names another owner for whose sake a drop leaves the files at a location. */
  default Optional<String> keptFor(Stored stored, String location) {
    return Optional.empty();
  }

  /** Returns whether the store may be a copy of one that still has this directory. */
  default boolean mayBeCopy(Stored stored, String location) {
    return false;
  }
}
