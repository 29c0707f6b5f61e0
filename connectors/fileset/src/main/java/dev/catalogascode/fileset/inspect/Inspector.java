package dev.catalogascode.fileset.inspect;

import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.connector.Timeouts;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.fileset.client.Directories;
import dev.catalogascode.fileset.engine.Stored;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads a catalog's records from the store, and layouts from the files. It gives every fileset, in
 * scope or not, so that no new one can take another's directory.
 */
public final class Inspector {
  private final ConnectionSettings settings;
  private final Directories directories;
  private final Owners owners;

  public Inspector(Owners owners) {
    this.settings = owners.settings();
    this.directories = owners.directories();
    this.owners = owners;
  }

  /** Also gives the owners the filesets as the store has them, whatever their files say. */
  public LiveCatalog inspect(Scope scope) {
    Set<ObjectId> listed = new HashSet<>();
    Map<ObjectId, LiveObject> objects = new HashMap<>();
    Map<ObjectId, String> unreadable = new HashMap<>();
    Map<ObjectId, Map<Member, String>> records = settings.filesets().get().read();
    Map<ObjectId, Stored> recorded = owners.known();
    recorded.clear();
    records.forEach(
        (id, members) -> {
          if (id.kind() == ObjectKind.FILESET) {
            recorded.put(id, Stored.of(id.name(), members, settings.projectRoot()));
          }
        });
    records.forEach(
        (id, members) -> {
          if (!id.name().catalog().equals(settings.catalog())) {
            return;
          }
          if (scope.schemas().contains(id.name()) || scope.schemas().contains(id.name().parent())) {
            listed.add(id);
          }
          Stored stored = recorded.get(id);
          try {
            objects.put(
                id,
                stored == null
                    ? live(new Schema(id.name(), Settings.fromMembers(members)), null)
                    : (scope.reads(id.name())
                        ? withoutGone(asOnDisk(stored))
                        : live(stored.fileset(), stored)));
          } catch (CatalogException e) {
            Timeouts.rethrowSilence(e);
            unreadable.put(id, String.valueOf(e.getMessage()));
          }
        });
    return new LiveCatalog(listed, objects, unreadable);
  }

  /** A managed directory that is gone shows as a location that has to be set again. */
  private LiveObject withoutGone(Stored stored) {
    Fileset fileset = stored.fileset();
    Map<Member, String> members = fileset.settings().members();
    fileset
        .locations()
        .forEach(
            (name, location) -> {
              if (fileset.isManaged() && owners.isGone(stored, location)) {
                members.remove(Fileset.location(name));
              }
            });
    return live(fileset.withSettings(Settings.fromMembers(members)), stored);
  }

  private static LiveObject live(CatalogObject object, @Nullable Stored details) {
    return new LiveObject(object, Set.of(), Set.of(), List.of(), details);
  }

  /** The metadata has the last word. A mere pointer to a remote place needs no connection. */
  private Stored asOnDisk(Stored stored) {
    Fileset fileset = stored.fileset();
    if (fileset.layout().isEmpty()
        && !fileset.isManaged()
        && !Locations.isLocal(stored.layoutDirectory())) {
      return stored;
    }
    Map<String, String> layout =
        directories.layout(stored).orElse(fileset.isManaged() ? Map.of() : fileset.layout());
    return new Stored(Stored.withLayout(fileset, layout), stored.firstName(), stored.owner());
  }
}
