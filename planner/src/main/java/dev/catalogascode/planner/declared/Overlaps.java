package dev.catalogascode.planner.declared;

import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Dropping a managed fileset deletes its directory, so nothing else may have files there, or around
 * it.
 */
public final class Overlaps {
  private record Place(String location, CatalogObject owner, Member member) {
    boolean isManagedFileset() {
      return owner instanceof Fileset fileset && fileset.isManaged();
    }
  }

  private Overlaps() {}

  public static List<Problem> among(List<CatalogObject> objects) {
    if (objects.stream().noneMatch(Fileset.class::isInstance)) {
      return List.of();
    }
    List<Place> places = new ArrayList<>();
    for (CatalogObject object : objects) {
      if (object instanceof Fileset fileset) {
        fileset
            .locations()
            .forEach(
                (name, location) ->
                    places.add(
                        new Place(Locations.real(location) + "/", object, Fileset.location(name))));
      } else if (object instanceof Table && object.settings().location() != null) {
        places.add(
            new Place(Locations.real(object.settings().location()) + "/", object, Member.LOCATION));
      }
    }
    // In this order, whatever lies inside a place follows it directly.
    places.sort(Comparator.comparing(Place::location).thenComparing(place -> place.owner().id()));
    List<Problem> problems = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      Place outer = places.get(i);
      for (int j = i + 1;
          j < places.size() && places.get(j).location().startsWith(outer.location());
          j++) {
        clash(outer, places.get(j)).ifPresent(problems::add);
      }
    }
    return problems;
  }

  private static Optional<Problem> clash(Place outer, Place inner) {
    boolean same = outer.location().equals(inner.location());
    // An external fileset may look down on managed ones: dropping either leaves the other whole.
    boolean harms =
        outer.isManagedFileset()
            || (inner.isManagedFileset() && (same || outer.owner() instanceof Table));
    if (!harms) {
      return Optional.empty();
    }
    Place blamed = inner.isManagedFileset() ? inner : outer;
    Place other = inner.isManagedFileset() ? outer : inner;
    String relation =
        same
            ? " is also that of "
            : (inner.isManagedFileset() ? " lies inside that of " : " contains that of ");
    return Optional.of(
        Problem.error(
            "shared-location",
            blamed.owner().id(),
            blamed.member(),
            "the location of "
                + blamed.owner().id()
                + relation
                + other.owner().id()
                + ", so dropping one would delete the other's files",
            "Give each a directory of its own. A template needs {{fileset}} in it, or another"
                + " placeholder that differs."));
  }
}
