package dev.catalogascode.planner.offline;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.Home;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Normalized;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.connector.Surroundings;
import dev.catalogascode.core.connector.Translation;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A catalog that holds what one version of the files declares. It has no engine behind it. */
record AssumedSession(EngineRules offline, LiveCatalog live)
    implements CatalogSession, EngineRules {
  /** Knows what the base declares, and that the engine may have more. */
  private record Uninspected(Surroundings known) implements Surroundings {
    @Override
    public Optional<CatalogObject> declared(ObjectId id) {
      return known.declared(id);
    }

    @Override
    public Optional<LiveObject> live(ObjectId id) {
      return known.live(id);
    }

    @Override
    public boolean resets(ObjectId id, Member setting) {
      return known.resets(id, setting);
    }

    @Override
    public boolean inspected() {
      return false;
    }

    @Override
    public Home home() {
      return known.home();
    }
  }

  @Override
  public EngineRules rules() {
    return this;
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    return live;
  }

  @Override
  public boolean listsAll() {
    return false;
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    return List.of();
  }

  @Override
  public CatalogObject declarationOf(LiveObject found) {
    return found.object();
  }

  @Override
  public void execute(Step step) {
    throw new IllegalStateException("A diff is never applied");
  }

  @Override
  public void close() {}

  @Override
  public ObjectName storedName(ObjectName name) {
    return offline.storedName(name);
  }

  @Override
  public Set<ObjectKind> kinds() {
    return offline.kinds();
  }

  @Override
  public String dialect() {
    return offline.dialect();
  }

  @Override
  public boolean storesViewColumns() {
    return offline.storesViewColumns();
  }

  @Override
  public boolean caseSensitiveMembers() {
    return offline.caseSensitiveMembers();
  }

  @Override
  public Normalized normalise(CatalogObject declared, Surroundings surroundings) {
    return offline.normalise(declared, new Uninspected(surroundings));
  }

  @Override
  public Translation translate(
      List<ObjectChange> changes, LiveCatalog before, Surroundings surroundings) {
    return offline.translate(changes, before, new Uninspected(surroundings));
  }

  @Override
  public boolean deletesFiles(ObjectChange.Drop drop, LiveObject found) {
    return offline.deletesFiles(drop, found);
  }
}
