package dev.catalogascode.fileset;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.FileQuery;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.fileset.check.Checks;
import dev.catalogascode.fileset.client.Directories;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.execute.Executor;
import dev.catalogascode.fileset.inspect.Declarations;
import dev.catalogascode.fileset.inspect.Inspector;
import dev.catalogascode.fileset.inspect.Listing;
import java.util.List;
import java.util.Map;

/** A catalog whose objects are records in the store, and whose data is directories. */
final class Session implements CatalogSession {
  private final ConnectionSettings settings;
  private final Directories directories;
  private Map<ObjectId, Stored> known = Map.of();

  Session(ConnectionSettings settings) {
    this.settings = settings;
    this.directories = new Directories(settings.properties());
  }

  @Override
  public EngineRules rules() {
    return new Rules(directories::holdsFiles);
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    Inspector inspector = new Inspector(settings, directories);
    LiveCatalog live = inspector.inspect(scope);
    known = inspector.recorded();
    return live;
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    return new Checks(directories, known).of(step.change()).stream().toList();
  }

  @Override
  public CatalogObject declarationOf(LiveObject live) {
    return new Declarations(settings).of(live);
  }

  @Override
  public FileQuery.Answer files(Fileset fileset, FileQuery query) {
    String firstName = requireNonNull(known.get(fileset.id())).firstName();
    return new Listing(directories, new Stored(fileset, firstName)).answer(query);
  }

  @Override
  public void execute(Step step) {
    new Executor(settings, directories, known).execute(step.change());
  }

  @Override
  public void close() {
    directories.close();
  }
}
