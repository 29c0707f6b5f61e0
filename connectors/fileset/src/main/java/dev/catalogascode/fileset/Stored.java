package dev.catalogascode.fileset;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Settings;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * A fileset that exists, with its locations resolved.
 *
 * @param firstName what it was called when it was made, which its paths keep
 */
record Stored(Fileset fileset, String firstName) implements LiveObject.Details {
  static Stored fresh(Fileset fileset) {
    return new Stored(fileset, fileset.name().last());
  }

  static Stored of(LiveObject live) {
    return (Stored) requireNonNull(live.details());
  }

  /** Reads the store's record. */
  static Stored of(ObjectName name, Map<Member, String> members, Path root) {
    Fileset fileset = new Fileset(name, Settings.fromMembers(members));
    return new Stored(
        mapLocations(fileset, location -> Locations.absolute(location, root)),
        members.getOrDefault(Member.SELF, name.last()));
  }

  /**
   * Returns the store's record. With relative paths, a copy of a project owns only its own files.
   */
  Map<Member, String> members(Path root) {
    Map<Member, String> members =
        mapLocations(fileset, location -> portable(location, root)).settings().members();
    members.put(Member.SELF, firstName);
    return members;
  }

  /** Returns where GeoMesa keeps the feature type. */
  String layoutDirectory() {
    return fileset.locations().get(fileset.defaultLocationName()) + "/" + firstName;
  }

  /** Spells a location inside the project from the project's root. */
  static String portable(String location, Path root) {
    return Locations.isLocal(location) && Path.of(location).startsWith(root)
        ? "./" + root.relativize(Path.of(location))
        : location;
  }

  static Fileset mapLocations(Fileset fileset, UnaryOperator<String> respell) {
    Map<Member, String> members = fileset.settings().members();
    fileset
        .locations()
        .forEach((name, location) -> members.put(Fileset.location(name), respell.apply(location)));
    return fileset.withSettings(Settings.fromMembers(members));
  }

  static Fileset withLayout(Fileset fileset, Map<String, String> layout) {
    Map<Member, String> members = fileset.settings().members();
    members.keySet().removeIf(member -> member.name().startsWith(Fileset.LAYOUT_PREFIX));
    layout.forEach(
        (key, value) -> members.put(Member.property(Fileset.LAYOUT_PREFIX + key), value));
    return fileset.withSettings(Settings.fromMembers(members));
  }
}
