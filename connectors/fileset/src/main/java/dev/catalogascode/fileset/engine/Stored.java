package dev.catalogascode.fileset.engine;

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
import org.jspecify.annotations.Nullable;

/**
 * A fileset that exists, with its locations resolved.
 *
 * @param firstName what it was called when it was made, which its paths keep
 * @param owner null if it is external, not yet made, or older than the marks in directories
 */
public record Stored(Fileset fileset, String firstName, @Nullable Owner owner)
    implements LiveObject.Details {
  public Stored(Fileset fileset, String firstName) {
    this(fileset, firstName, null);
  }

  public static Stored fresh(Fileset fileset) {
    return new Stored(fileset, fileset.name().last());
  }

  public static Stored of(LiveObject live) {
    return (Stored) requireNonNull(live.details());
  }

  /** Reads the store's record. */
  public static Stored of(ObjectName name, Map<Member, String> members, Path root) {
    Fileset fileset = new Fileset(name, Settings.fromMembers(members));
    return new Stored(
        mapLocations(fileset, location -> Locations.absolute(location, root)),
        members.getOrDefault(Member.SELF, name.last()),
        Owner.among(members).orElse(null));
  }

  public Stored with(@Nullable Owner newOwner) {
    return new Stored(fileset, firstName, newOwner);
  }

  /** Returns whether a recorded fileset was made when directories did not name their owners. */
  public boolean isInherited() {
    return owner == null || owner.inherited();
  }

  /**
   * Returns the store's record. With relative paths, a copy of a project owns only its own files.
   */
  public Map<Member, String> members(Path root) {
    Map<Member, String> members =
        mapLocations(fileset, location -> portable(location, root)).settings().members();
    members.put(Member.SELF, firstName);
    if (owner != null) {
      owner.addTo(members);
    }
    return members;
  }

  /** Returns where GeoMesa keeps the feature type. */
  public String layoutDirectory() {
    return fileset.locations().get(fileset.defaultLocationName()) + "/" + firstName;
  }

  /** Spells a location inside the project from the project's root. */
  public static String portable(String location, Path root) {
    return Locations.isLocal(location) && Path.of(location).startsWith(root)
        ? "./" + root.relativize(Path.of(location))
        : location;
  }

  public static Fileset mapLocations(Fileset fileset, UnaryOperator<String> respell) {
    Map<Member, String> members = fileset.settings().members();
    fileset
        .locations()
        .forEach((name, location) -> members.put(Fileset.location(name), respell.apply(location)));
    return fileset.withSettings(Settings.fromMembers(members));
  }

  public static Fileset withLayout(Fileset fileset, Map<String, String> layout) {
    Map<Member, String> members = fileset.settings().members();
    members.keySet().removeIf(member -> member.name().startsWith(Fileset.LAYOUT_PREFIX));
    layout.forEach(
        (key, value) -> members.put(Member.property(Fileset.LAYOUT_PREFIX + key), value));
    return fileset.withSettings(Settings.fromMembers(members));
  }
}
