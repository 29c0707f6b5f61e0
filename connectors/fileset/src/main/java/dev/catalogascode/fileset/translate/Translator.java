package dev.catalogascode.fileset.translate;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.change.Hazard;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LocationTemplates;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Makes the one step of each change. */
public final class Translator {
  private final Predicate<Fileset> holdsFiles;
  private final LiveCatalog live;
  private final Surroundings surroundings;
  private final List<Problem> problems = new ArrayList<>();

  public Translator(Predicate<Fileset> holdsFiles, LiveCatalog live, Surroundings surroundings) {
    this.holdsFiles = holdsFiles;
    this.live = live;
    this.surroundings = surroundings;
  }

  public Translation translate(List<ObjectChange> changes) {
    List<Step> steps = changes.stream().map(this::step).toList();
    return new Translation(steps, problems, List.of());
  }

  private Step step(ObjectChange change) {
    if (change instanceof ObjectChange.Create create) {
      return create.object() instanceof Fileset fileset
          ? Step.of(
              "create",
              change,
              takeover(fileset),
              Stream.concat(
                      places(fileset, fileset.isManaged() ? "creates " : "points to ").stream(),
                      layoutNotes(Stored.fresh(fileset)).stream())
                  .toList())
          : Step.of("create", change, List.of(), List.of());
    }
    if (change instanceof ObjectChange.Drop drop) {
      return Step.of(
          "drop",
          change,
          List.of(),
          drop.object() instanceof Fileset fileset
              ? places(
                  fileset, fileset.isManaged() ? "deletes everything in " : "its files stay in ")
              : List.of());
    }
    ObjectChange.Alter alter = (ObjectChange.Alter) change;
    if (!alter.id().equals(alter.liveId())
        && !(alter.after() instanceof Fileset
            && alter.id().parent().equals(alter.liveId().parent()))) {
      refuse(
          alter.id(),
          Member.SELF,
          "cannot make " + alter.liveId() + " into " + alter.id().name(),
          "Only a fileset can be renamed, and only within its schema.");
    }
    return alter.after() instanceof Fileset after
        ? alter(alter, after)
        : Step.of("alter", alter, List.of(), List.of());
  }

  private Step alter(ObjectChange.Alter alter, Fileset merged) {
    Stored before = Stored.of(live.find(alter.liveId()).orElseThrow());
    for (Change.SetSetting set : alter.changes(Change.SetSetting.class)) {
      if (LocationTemplates.isFixed(set.member())) {
        refuse(
            alter.id(),
            set.member(),
            "cannot change the "
                + set.member()
                + " of "
                + alter.id()
                + " from "
                + requireNonNullElse(set.before(), "none")
                + " to "
                + requireNonNullElse(set.after(), "none"),
            "Locations, their default and placeholders are fixed at creation, also those that come"
                + " from the schema or the catalog. Restore it, or declare a new fileset and move"
                + " the files.");
      }
    }
    List<String> notes = new ArrayList<>();
    Fileset after = merged;
    if (!merged.layout().equals(before.fileset().layout())) {
      // A layout changes as a whole, so no option of the old scheme stays.
      after =
          Stored.withLayout(
              merged, ((Fileset) surroundings.declared(alter.id()).orElseThrow()).layout());
      notes.addAll(layoutNotes(new Stored(after, before.firstName())));
    }
    if (!alter.id().equals(alter.liveId())) {
      notes.addAll(places(after, "its files stay in "));
    }
    return Step.of(
        "alter",
        new ObjectChange.Alter(alter.before(), after, alter.changes()),
        before.fileset().isManaged() ? List.of() : takeover(after),
        notes);
  }

  private List<Hazard> takeover(Fileset fileset) {
    return fileset.isManaged() && holdsFiles.test(fileset)
        ? List.of(
            new Hazard(
                Hazard.Kind.DELETES_DATA,
                Member.EXTERNAL,
                "existing files",
                "there are files at the location of "
                    + fileset.id()
                    + " already, and once it is managed, dropping it deletes them"))
        : List.of();
  }

  private List<String> places(Fileset fileset, String start) {
    return fileset.locations().values().stream()
        .map(location -> start + Stored.portable(location, surroundings.home().projectRoot()))
        .toList();
  }

  private static List<String> layoutNotes(Stored stored) {
    if (stored.fileset().layout().isEmpty()) {
      return List.of();
    }
    String paths = new Layout(stored.fileset().layout()).describe(stored.firstName());
    return stored.fileset().isManaged()
        ? List.of(paths)
        : List.of(
            paths, "it is external, so the store keeps its layout and no metadata file is written");
  }

  private void refuse(ObjectId id, Member member, String message, String fix) {
    problems.add(Problem.error("unsupported", id, member, message, fix));
  }
}
