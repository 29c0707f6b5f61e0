package dev.catalogascode.fileset.execute;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.fileset.client.Directories;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.layout.Metadata;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs steps. The record is written last, so that an apply that fails on the files can be run
 * again.
 *
 * @param known the catalog's filesets, as the store has them
 */
public record Executor(
    ConnectionSettings settings, Directories directories, Map<ObjectId, Stored> known) {
  public void execute(ObjectChange change) {
    Map<ObjectId, Map<Member, String>> records = new HashMap<>(Map.of(change.liveId(), Map.of()));
    if (change instanceof ObjectChange.Create create) {
      records.put(change.id(), make(create.object(), change.id().name().last()));
    } else if (change instanceof ObjectChange.Alter alter) {
      String firstName =
          alter.before() instanceof Fileset
              ? requireNonNull(known.get(alter.liveId())).firstName()
              : alter.id().name().last();
      records.put(change.id(), make(alter.after(), firstName));
      if (alter.after() instanceof Fileset after
          && after.isManaged()
          && after.layout().isEmpty()
          && !((Fileset) alter.before()).layout().isEmpty()) {
        String directory = new Stored(after, firstName).layoutDirectory();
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
}
