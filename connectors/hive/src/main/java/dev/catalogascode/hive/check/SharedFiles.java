package dev.catalogascode.hive.check;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.hive.client.Metadata;
import dev.catalogascode.hive.engine.Fates;
import dev.catalogascode.hive.engine.Stored;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Refuses a drop that would delete the files of another table in the project's databases. */
final class SharedFiles {
  private final Metadata metadata;
  private final List<ObjectName> databases;
  private final Map<ObjectName, Stored> tables = new TreeMap<>();

  SharedFiles(Metadata metadata, List<ObjectName> databases) {
    this.metadata = metadata;
    this.databases = databases;
  }

  void check(ObjectChange.Drop drop, List<Step> plan) {
    if (tables.isEmpty()) {
      for (ObjectName database : databases) {
        List<ObjectName> names =
            metadata.list(database).stream()
                .filter(id -> id.kind() == ObjectKind.TABLE)
                .map(ObjectId::name)
                .toList();
        // One that cannot be read cannot say where it is.
        metadata
            .read(names, (name, reason) -> {})
            .forEach(table -> tables.put(table.name(), table));
      }
    }
    boolean isTable = drop.id().kind() == ObjectKind.TABLE;
    Stored own = tables.get(drop.id().name());
    String location = drop.object().settings().location();
    if (location == null || (isTable && own != null && !own.deletesFiles())) {
      return;
    }
    for (Stored other : tables.values()) {
      boolean shares =
          !other.location().isEmpty()
              && (isTable
                  ? Locations.overlap(location, other.location())
                  : Locations.contains(location, other.location()));
      if (shares
          && plan.stream().noneMatch(step -> takesFilesAway(step.change(), other, isTable))) {
        throw Refusal.refused(
            Member.SELF,
            "cannot drop "
                + drop.id()
                + ": that deletes "
                + Secrets.maskUrls(location)
                + ", which holds files of "
                + other.name(),
            isTable
                ? "Apply external: true first, so that the drop keeps the files."
                : "Move those files first, or release the schema.");
      }
    }
  }

  private static boolean takesFilesAway(ObjectChange change, Stored table, boolean onlyByDrop) {
    if (!change.liveId().equals(ObjectId.table(table.name()))) {
      return false;
    }
    return change instanceof ObjectChange.Drop
        ? table.deletesFiles()
        : !onlyByDrop
            && change instanceof ObjectChange.Alter alter
            && !alter.id().equals(alter.liveId())
            && Fates.movesOnRename(table, (Table) alter.before());
  }
}
