package dev.catalogascode.fileset;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.FileQuery;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.fileset.layout.Metadata;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A catalog whose objects are records in the store, and whose data is directories. */
final class Session implements CatalogSession {
  private final ConnectionSettings settings;
  private final Directories directories;
  private final Map<ObjectId, Stored> known = new HashMap<>();

  Session(ConnectionSettings settings) {
    this.settings = settings;
    this.directories = new Directories(settings.properties());
  }

  @Override
  public EngineRules rules() {
    return new Rules(directories::holdsFiles);
  }

  /** Gives every fileset, in scope or not, so that no new one can take another's directory. */
  @Override
  public LiveCatalog inspect(Scope scope) {
    Set<ObjectId> listed = new HashSet<>();
    Map<ObjectId, LiveObject> objects = new HashMap<>();
    Map<ObjectId, String> unreadable = new HashMap<>();
    known.clear();
    settings
        .filesets()
        .get()
        .read()
        .forEach(
            (id, members) -> {
              if (!id.name().catalog().equals(settings.catalog())) {
                return;
              }
              if (id.kind() == ObjectKind.FILESET) {
                known.put(id, Stored.of(id.name(), members, settings.projectRoot()));
              }
              if (scope.schemas().contains(id.name())
                  || scope.schemas().contains(id.name().parent())) {
                listed.add(id);
              }
              Stored stored = known.get(id);
              try {
                objects.put(
                    id,
                    stored == null
                        ? live(new Schema(id.name(), Settings.fromMembers(members)), null)
                        : live(scope.reads(id.name()) ? asOnDisk(stored) : stored));
              } catch (CatalogException e) {
                unreadable.put(id, String.valueOf(e.getMessage()));
              }
            });
    return new LiveCatalog(listed, objects, unreadable);
  }

  private static LiveObject live(Stored stored) {
    return live(stored.fileset(), stored);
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
    return new Stored(Stored.withLayout(fileset, layout), stored.firstName());
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    return new Checks(directories, known).of(step.change()).stream().toList();
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    if (!(live.object() instanceof Fileset fileset)) {
      return live.object();
    }
    Path embedded =
        settings
            .embeddedDirectory()
            .resolve(fileset.name().parent().last())
            .resolve(Stored.of(live).firstName());
    return fileset.isManaged()
            && fileset.locations().equals(Map.of(Fileset.UNNAMED, embedded.toString()))
        ? fileset.withSettings(fileset.settings().with(Member.LOCATION, null))
        : Stored.mapLocations(
            fileset, location -> Stored.portable(location, settings.projectRoot()));
  }

  @Override
  public FileQuery.Answer files(Fileset fileset, FileQuery query) {
    return new Listing(directories, new Stored(fileset, firstName(fileset.id()))).answer(query);
  }

  private String firstName(ObjectId id) {
    return requireNonNull(known.get(id)).firstName();
  }

  /** The record is written last, so that an apply that fails on the files can be run again. */
  @Override
  public void execute(Step step) {
    ObjectChange change = step.change();
    Map<ObjectId, Map<Member, String>> records = new HashMap<>(Map.of(change.liveId(), Map.of()));
    if (change instanceof ObjectChange.Create create) {
      records.put(change.id(), make(create.object(), change.id().name().last()));
    } else if (change instanceof ObjectChange.Alter alter) {
      records.put(
          change.id(),
          make(
              alter.after(),
              alter.before() instanceof Fileset
                  ? firstName(alter.liveId())
                  : alter.id().name().last()));
      if (alter.after() instanceof Fileset after
          && after.isManaged()
          && after.layout().isEmpty()
          && !((Fileset) alter.before()).layout().isEmpty()) {
        String directory = new Stored(after, firstName(alter.liveId())).layoutDirectory();
        Stream.of(Metadata.KIND, Metadata.STORAGE)
            .forEach(file -> directories.delete(directory + "/" + file));
      }
    } else if (((ObjectChange.Drop) change).object() instanceof Fileset fileset
        && fileset.isManaged()) {
      fileset.locations().values().forEach(directories::delete);
    }
    settings.filesets().get().write(records);
  }

  private Map<Member, String> make(CatalogObject object, String firstName) {
    if (object instanceof Fileset fileset) {
      Stored stored = new Stored(fileset, firstName);
      if (fileset.isManaged()) {
        directories.make(stored);
      }
      return stored.members(settings.projectRoot());
    }
    Map<Member, String> members = object.settings().members();
    members.put(Member.SELF, firstName);
    return members;
  }

  @Override
  public void close() {
    directories.close();
  }
}
