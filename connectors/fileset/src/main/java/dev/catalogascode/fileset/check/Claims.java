package dev.catalogascode.fileset.check;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.fileset.check.Neighbours.Neighbour;
import dev.catalogascode.fileset.engine.Owner;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.inspect.Owners;
import java.util.List;

/** Refuses to take, change or delete a directory in which someone else has files. */
public record Claims(Neighbours neighbours) {
  private static final String LET_GO =
      "To give it up and keep the files, write \"released: true\", or apply \"type: external\" and"
          + " then drop it.";

  /** Checks a fileset that becomes managed. */
  public void take(Stored stored) {
    boolean inherited = owners().remembered(stored).filter(Owner::inherited).isPresent();
    stored.fileset().locations().keySet().forEach(name -> take(stored, name, inherited));
  }

  /** Checks a fileset that stays managed. A directory that is gone is taken anew. */
  public void keep(Stored stored) {
    refuseCopy("change", stored);
    stored
        .fileset()
        .locations()
        .forEach(
            (name, location) -> {
              if (owners().isGone(stored, location)) {
                take(stored, name, stored.isInherited());
              }
            });
  }

  public void drop(Stored stored) {
    refuseCopy("drop", stored);
    stored
        .fileset()
        .locations()
        .forEach(
            (name, location) -> {
              if (neighbours.keptFor(stored, location).isEmpty()) {
                refuse("drop", stored, name, neighbours.of(stored, location), LET_GO);
              }
            });
  }

  /** Checks again once the marks are written, since another apply may have passed as this did. */
  public void confirm(Stored stored) {
    stored
        .fileset()
        .locations()
        .forEach(
            (name, location) ->
                refuseToTake(
                    stored, name, neighbours.marked(stored, location), stored.isInherited()));
  }

  private void take(Stored stored, String name, boolean inherited) {
    refuseToTake(stored, name, neighbours.of(stored, location(stored, name)), inherited);
  }

  private void refuseToTake(Stored stored, String name, List<Neighbour> others, boolean inherited) {
    refuse(
        "manage",
        stored,
        name,
        others.stream()
            .filter(other -> !(inherited && other.owner() != null && other.owner().inherited()))
            .toList(),
        "Give it a directory of its own, as with a variable that differs by environment, or make it"
            + " external.");
  }

  private void refuse(
      String action, Stored stored, String name, List<Neighbour> others, String fix) {
    if (others.isEmpty()) {
      return;
    }
    Neighbour other = others.get(0);
    String own = Locations.real(location(stored, name));
    String theirs = Locations.real(other.directory());
    String relation =
        (Locations.contains(own, theirs) ? " holds " : " lies inside ") + theirs + ", which";
    throw new Refusal(
        "shared-location",
        Fileset.location(name),
        "cannot %s %s: %s%s belongs to %s"
            .formatted(
                action,
                stored.fileset().id(),
                location(stored, name),
                own.equals(theirs) ? "" : relation,
                other.who()),
        fix
            + (other.owner() == null
                ? ""
                : "\nTo take the directory over, have its owner apply \"released: true\".")
            + (other.mark() == null
                ? ""
                : " If that owner is no more, or its mark came with copied files, delete "
                    + other.mark()));
  }

  private void refuseCopy(String action, Stored stored) {
    stored
        .fileset()
        .locations()
        .forEach(
            (name, location) -> {
              if (owners().standing(stored, location) == Owners.Standing.COPY) {
                throw new Refusal(
                    "shared-location",
                    Fileset.location(name),
                    "cannot %s %s: this store is a copy, and %s belongs to %s"
                        .formatted(
                            action,
                            stored.fileset().id(),
                            location,
                            requireNonNull(stored.owner()).describe()),
                    LET_GO);
              }
            });
  }

  private static String location(Stored stored, String name) {
    return requireNonNull(stored.fileset().locations().get(name));
  }

  private Owners owners() {
    return neighbours.owners();
  }
}
