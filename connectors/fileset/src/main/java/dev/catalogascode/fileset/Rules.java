package dev.catalogascode.fileset;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Normalized;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.fileset.layout.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What a catalog of filesets can hold, and how it can change.
 *
 * @param holdsFiles tells whether there are files at a fileset's locations already
 */
record Rules(Predicate<Fileset> holdsFiles) implements EngineRules {
  @Override
  public Set<ObjectKind> kinds() {
    return Set.of(ObjectKind.FILESET);
  }

  @Override
  public String dialect() {
    return "ansi";
  }

  @Override
  public boolean caseSensitiveMembers() {
    return true;
  }

  @Override
  public Normalized normalise(CatalogObject declared, Surroundings surroundings) {
    List<Problem> problems = new ArrayList<>();
    try {
      if (declared.name().parts().size() != (declared instanceof Fileset ? 3 : 2)
          || declared.name().last().matches("(?s)\\.{1,2}|.*[/\\\\].*")) {
        throw Refusal.unsupported(
            Member.SELF,
            "a catalog of filesets cannot hold " + declared.id(),
            "Name a fileset CATALOG.SCHEMA.FILESET, with no slash. Schemas do not nest here.");
      }
      if (declared instanceof Fileset fileset) {
        if (!fileset.layout().isEmpty()) {
          Refusal.collect(fileset.id(), problems, () -> new Layout(fileset.layout()));
        }
        return new Normalized(resolve(fileset, surroundings), Map.of(), problems);
      }
    } catch (Refusal refusal) {
      problems.add(refusal.about(declared.id()));
    }
    return new Normalized(declared, Map.of(), problems);
  }

  private static Fileset resolve(Fileset fileset, Surroundings surroundings) {
    ObjectId parent = fileset.id().parent();
    Settings schema =
        surroundings
            .declared(parent)
            .or(() -> surroundings.live(parent).map(LiveObject::object))
            .map(CatalogObject::settings)
            .orElse(Settings.NONE);
    Optional<Stored> live = surroundings.live(fileset.id()).map(Stored::of);
    Fileset placed =
        new Placement(
                fileset,
                live.map(Stored::firstName).orElse(fileset.name().last()),
                schema,
                surroundings.home())
            .resolved();
    return live.map(stored -> stored.fileset().layout())
        .filter(layout -> Layout.same(layout, fileset.layout()))
        .map(layout -> Stored.withLayout(placed, layout))
        .orElse(placed);
  }

  @Override
  public Translation translate(
      List<ObjectChange> changes, LiveCatalog live, Surroundings surroundings) {
    Translator translator = new Translator(holdsFiles, live, surroundings);
    List<Step> steps = changes.stream().map(translator::step).toList();
    return new Translation(steps, translator.problems(), List.of());
  }

  @Override
  public LiveObject assume(CatalogObject made, Surroundings surroundings) {
    return new LiveObject(
        made,
        Set.of(),
        Set.of(),
        List.of(),
        made instanceof Fileset fileset ? Stored.fresh(fileset) : null);
  }
}
