package dev.catalogascode.gravitino;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Index;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.gravitino.backend.Backend;
import dev.catalogascode.gravitino.rest.Route;
import java.util.ArrayList;
import java.util.List;

/** Makes the steps of each change, with their hazards, notes and refusals. */
final class Translator {
  private final Site site;
  private final Backend backend;
  private final List<Problem> problems = new ArrayList<>();

  Translator(Site site) {
    this.site = site;
    this.backend = site.backend();
  }

  List<Problem> problems() {
    return problems;
  }

  List<Step> steps(ObjectChange change) {
    if (change instanceof ObjectChange.Alter alter) {
      // A rename cannot share a request with other changes.
      return alter.renameFirst().stream().map(this::alter).toList();
    }
    if (change instanceof ObjectChange.Drop drop) {
      return List.of(Step.of("drop", drop, List.of(), dropNotes(drop)));
    }
    CatalogObject object = ((ObjectChange.Create) change).object();
    new WriteReview(site, object.id(), problems).created(object);
    return List.of(Step.of("create", change, List.of(), createNotes(object)));
  }

  private Step alter(ObjectChange.Alter alter) {
    AlterReview review = new AlterReview(site, alter, problems);
    List<String> notes = new ArrayList<>(review.notes());
    if (alter.after() instanceof Table && alter.id().equals(alter.liveId())) {
      int requests =
          new TableUpdates(site, alter, () -> Index.PRIMARY_NAME).requests(Route.ROOT).size();
      if (requests > 1) {
        notes.add("takes " + requests + " requests; if one fails, the next plan has what remains");
      }
    }
    return Step.of(
        alter.id().equals(alter.liveId()) ? "alter" : "rename", alter, review.hazards(), notes);
  }

  private List<String> createNotes(CatalogObject object) {
    List<String> notes = new ArrayList<>();
    if (object instanceof Fileset fileset) {
      fileset
          .locations()
          .values()
          .forEach(
              location -> notes.add((fileset.isManaged() ? "creates " : "points to ") + location));
      if (fileset.isManaged()) {
        notes.add(
            "files that are there already become its own, and Gravitino cannot tell whether there"
                + " are any");
      }
    } else if (object.name().isCatalog()) {
      if (!site.missingMetalake().isEmpty()) {
        notes.add("creates the metalake " + site.missingMetalake() + " too");
      }
      if (backend != Backend.FILESET) {
        notes.add("what its backend holds already can be compared only once it exists");
      }
    }
    return notes;
  }

  private List<String> dropNotes(ObjectChange.Drop drop) {
    if (drop.object() instanceof Fileset fileset) {
      return fileset.locations().values().stream()
          .map(
              location ->
                  (fileset.isManaged() ? "deletes everything in " : "its files stay in ")
                      + location)
          .toList();
    }
    if (!(drop.object() instanceof Table table)) {
      return List.of();
    }
    if (table.settings().external() && drop.purge()) {
      problems.add(backend.cannot(Member.SELF, "purge an external table", "hive").about(drop.id()));
    }
    boolean stays =
        backend == Backend.ICEBERG
            ? !drop.purge()
            : table.settings().external()
                && !Boolean.parseBoolean(table.settings().properties().get("external.table.purge"));
    if (backend == Backend.OTHER) {
      return List.of("its backend decides whether its files are deleted");
    }
    return List.of(
        stays
            ? "its files stay"
            : (backend.isJdbc() ? "its rows are deleted" : "its files are deleted"));
  }
}
