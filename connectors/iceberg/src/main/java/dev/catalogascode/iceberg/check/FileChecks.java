package dev.catalogascode.iceberg.check;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.iceberg.engine.Names;
import dev.catalogascode.iceberg.inspect.Inspector;
import dev.catalogascode.iceberg.translate.TableEdit;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchIcebergTableException;
import org.apache.iceberg.io.FileIO;

/** Refuses steps that would harm files which are still in use. */
public record FileChecks(Catalog catalog) {
  List<Problem> check(Step step, List<Step> plan) {
    ObjectChange change = step.change();
    if (change instanceof ObjectChange.Drop drop && drop.purge()) {
      return sharedLocation(drop, plan).stream().toList();
    }
    if (change instanceof ObjectChange.Alter alter
        && !alter.changes(Change.DropColumn.class).isEmpty()) {
      ObjectId liveId = Step.liveId(alter.id(), plan);
      TableOperations table = Inspector.operations(catalog, Names.identifier(liveId.name()));
      return droppedColumns(alter, table.current(), table.io()).stream()
          .map(refusal -> refusal.about(alter.id()))
          .toList();
    }
    return List.of();
  }

  /** Finds dropped columns without which old files cannot be read. */
  public static List<Refusal> droppedColumns(
      ObjectChange.Alter alter, TableMetadata table, FileIO io) {
    List<Refusal> refusals = new ArrayList<>();
    for (Change.DropColumn drop : alter.changes(Change.DropColumn.class)) {
      Set<Integer> ids = TableEdit.idsWithin(table.schema(), drop.livePath());
      String need = null;
      if (partitionsFiles(ids, table, io)) {
        need = "are partitioned by it";
      } else if (matchesDeletes(ids, table, io)) {
        need = "match deleted rows by it";
      }
      if (need != null) {
        refusals.add(
            Refusal.refused(
                drop.member(),
                "cannot drop column " + drop.livePath() + ": existing files " + need,
                "Keep the column for now. Drop it once those files are rewritten and their"
                    + " snapshots have expired."));
      }
    }
    return refusals;
  }

  private static boolean partitionsFiles(Set<Integer> ids, TableMetadata table, FileIO io) {
    Set<Integer> specs =
        table.specs().stream()
            .filter(spec -> TableEdit.uses(spec, ids))
            .map(PartitionSpec::specId)
            .collect(Collectors.toSet());
    return !specs.isEmpty()
        && table.snapshots().stream()
            .flatMap(snapshot -> snapshot.allManifests(io).stream())
            .anyMatch(manifest -> specs.contains(manifest.partitionSpecId()));
  }

  private static boolean matchesDeletes(Set<Integer> ids, TableMetadata table, FileIO io) {
    // Every branch is read with the table's present schema.
    List<ManifestFile> manifests =
        table.refs().values().stream()
            .filter(SnapshotRef::isBranch)
            .flatMap(branch -> table.snapshot(branch.snapshotId()).deleteManifests(io).stream())
            .distinct()
            .toList();
    for (ManifestFile manifest : manifests) {
      try (ManifestReader<DeleteFile> files =
          ManifestFiles.readDeleteManifest(manifest, io, table.specsById())) {
        for (DeleteFile file : files) {
          if (file.equalityFieldIds() != null
              && !Collections.disjoint(file.equalityFieldIds(), ids)) {
            return true;
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }

  private Optional<Problem> sharedLocation(ObjectChange.Drop drop, List<Step> plan) {
    String location =
        Locations.canonical(String.valueOf(drop.object().settings().location())) + "/";
    Set<TableIdentifier> purged =
        plan.stream()
            .filter(step -> step.change() instanceof ObjectChange.Drop other && other.purge())
            .map(step -> Names.identifier(step.change().id().name()))
            .collect(Collectors.toSet());
    Optional<TableIdentifier> other =
        tables(Namespace.empty())
            .filter(table -> !purged.contains(table) && overlaps(table, location))
            .findFirst();
    return other.map(
        user ->
            Problem.error(
                "refused",
                drop.id(),
                Member.SELF,
                "cannot purge " + drop.id().name() + ": its location is shared with table " + user,
                "Write \"dropped: true\" to drop it and keep the files."));
  }

  private boolean overlaps(TableIdentifier table, String location) {
    try {
      return Locations.overlap(catalog.loadTable(table).location(), location);
    } catch (NoSuchIcebergTableException ofAnotherKind) {
      // A purge deletes only the files that Iceberg's metadata names.
      return false;
    }
  }

  private Stream<TableIdentifier> tables(Namespace namespace) {
    return ((SupportsNamespaces) catalog)
        .listNamespaces(namespace).stream()
            .flatMap(child -> Stream.concat(catalog.listTables(child).stream(), tables(child)));
  }
}
