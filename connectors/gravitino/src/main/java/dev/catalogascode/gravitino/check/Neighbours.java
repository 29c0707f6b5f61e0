package dev.catalogascode.gravitino.check;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.engine.Backend;
import dev.catalogascode.gravitino.engine.Site;
import dev.catalogascode.gravitino.inspect.Inspector;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Every location in a catalog, or for filesets in the whole metalake. Gravitino deletes a directory
 * without asking who else has files there.
 */
public final class Neighbours {
  private final List<CatalogObject> objects = new ArrayList<>();
  private final Set<ObjectId> unreadable = new TreeSet<>();

  private final boolean seesAll;

  public Neighbours(Client client, ObjectId own, Site site) {
    boolean exists = Inspector.catalog(client, own).isPresent();
    seesAll = !exists || client.seesEverything();
    Set<ObjectId> catalogs = new TreeSet<>(Set.of(own));
    if (site.backend() == Backend.FILESET && !client.lacksMetalake()) {
      client
          .get(client.metalake().then("catalogs").with("details", "true"))
          .path("catalogs")
          .valueStream()
          .filter(
              each ->
                  each.path("type").asText().equalsIgnoreCase("fileset")
                      && each.path("properties").path("in-use").asBoolean(true))
          .forEach(
              each -> catalogs.add(ObjectId.container(ObjectName.of(each.path("name").asText()))));
    }
    catalogs.forEach(
        catalog ->
            add(catalog.name(), scope -> new Inspector(client, site, scope).inspect(catalog)));
  }

  private void add(ObjectName catalog, Function<Scope, LiveCatalog> inspect) {
    Set<ObjectName> seen = new HashSet<>();
    Set<ObjectName> level = Set.of(catalog);
    while (!level.isEmpty()) {
      seen.addAll(level);
      LiveCatalog live = inspect.apply(new Scope(level, Set.of(), level));
      live.objects().values().forEach(found -> objects.add(found.object()));
      unreadable.addAll(live.unreadable().keySet());
      level =
          live.listed().stream()
              .filter(id -> id.kind() == ObjectKind.SCHEMA && !seen.contains(id.name()))
              .map(ObjectId::name)
              .collect(Collectors.toSet());
    }
  }

  /** Returns whether a change deletes a directory, or makes one that a later drop would delete. */
  public static boolean matterTo(ObjectChange change) {
    if (change instanceof ObjectChange.Drop drop) {
      return drop.object() instanceof Fileset fileset
          ? fileset.isManaged()
          : drop.purge()
              && drop.object() instanceof Table
              && drop.object().settings().location() != null;
    }
    return change instanceof ObjectChange.Create create
        && create.object() instanceof Fileset fileset
        && fileset.isManaged();
  }

  public List<Problem> check(ObjectChange change) {
    CatalogObject own =
        change instanceof ObjectChange.Drop drop
            ? drop.object()
            : ((ObjectChange.Create) change).object();
    Optional<Problem> clash =
        objects.stream()
            .filter(
                other ->
                    !(other instanceof Schema)
                        && !other.id().equals(own.id())
                        && shares(own, other))
            .map(CatalogObject::id)
            .min(Comparator.naturalOrder())
            .map(
                other ->
                    Problem.error(
                        "shared-location",
                        own.id(),
                        Member.SELF,
                        "dropping "
                            + own.id()
                            + " would delete the files of "
                            + other
                            + ", whose location overlaps with its own",
                        change instanceof ObjectChange.Drop
                            ? "Keep it, or write \"released: true\" and part their files by hand."
                            : "Give each a directory of its own. A template needs {{fileset}} in"
                                + " it, or another placeholder that differs."));
    return clash
        .or(
            () ->
                unreadable.stream()
                    .findFirst()
                    .filter(any -> change instanceof ObjectChange.Drop)
                    .map(
                        other ->
                            Problem.error(
                                "shared-location",
                                own.id(),
                                Member.SELF,
                                other
                                    + " cannot be read, so it may have files where "
                                    + own.id()
                                    + " has",
                                "Repair it, or ask for the right to read it.")))
        .or(
            () ->
                Optional.of(own.id())
                    .filter(any -> change instanceof ObjectChange.Drop && !seesAll)
                    .map(
                        id ->
                            Problem.error(
                                "shared-location",
                                id,
                                Member.SELF,
                                "this user cannot see everything in the metalake, and what is"
                                    + " hidden may have files where "
                                    + id
                                    + " has",
                                "Apply this drop as the metalake's owner, or write \"released:"
                                    + " true\".")))
        .stream()
        .toList();
  }

  private static boolean shares(CatalogObject own, CatalogObject other) {
    boolean looksDown = other instanceof Fileset fileset && !fileset.isManaged();
    return Fileset.locations(own.settings()).values().stream()
        .anyMatch(
            mine ->
                Fileset.locations(other.settings()).values().stream()
                    .anyMatch(
                        theirs -> {
                          // The server adds its own file system to a bare path.
                          String found =
                              mine.startsWith("/")
                                  ? theirs.replaceFirst("^hdfs://[^/]*", "")
                                  : theirs;
                          return looksDown
                              ? Locations.contains(mine, found)
                              : Locations.overlap(mine, found);
                        }));
  }
}
