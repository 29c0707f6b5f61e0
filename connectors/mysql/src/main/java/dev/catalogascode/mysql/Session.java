package dev.catalogascode.mysql;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.mysql.check.ConstraintNames;
import dev.catalogascode.mysql.check.DataChecks;
import dev.catalogascode.mysql.check.OutsideReferences;
import dev.catalogascode.mysql.check.PlanView;
import dev.catalogascode.mysql.check.Sizes;
import dev.catalogascode.mysql.client.Database;
import dev.catalogascode.mysql.client.SchemaLocks;
import dev.catalogascode.mysql.client.ServerFacts;
import dev.catalogascode.mysql.engine.Server;
import dev.catalogascode.mysql.execute.Executor;
import dev.catalogascode.mysql.inspect.Declarations;
import dev.catalogascode.mysql.inspect.Inspector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** An open connection. */
final class Session implements CatalogSession {
  private final Database database;
  private final Server server;
  private final Executor executor;
  private PlanView view = new PlanView(LiveCatalog.EMPTY, List.of());
  private ConstraintNames constraintNames;

  Session(ConnectionSettings settings) {
    database = Database.open(settings);
    executor = new Executor(database);
    try {
      server = ServerFacts.read(database);
    } catch (CatalogException e) {
      database.close();
      throw e;
    }
    constraintNames = new ConstraintNames(database, server);
  }

  @Override
  public EngineRules rules() {
    return new Rules(server);
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    LiveCatalog live = new Inspector(database, server, scope).inspect();
    view = new PlanView(live, List.of());
    constraintNames = new ConstraintNames(database, server);
    return live;
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    view = view.of(plan);
    List<Problem> problems =
        new ArrayList<>(new OutsideReferences(database, server, view, constraintNames).check(step));
    if (step.change() instanceof ObjectChange.Alter alter
        && view.liveTable(alter.id()).isPresent()) {
      problems.addAll(new DataChecks(database, server, view, alter).run());
    }
    return problems;
  }

  @Override
  public List<String> measure(Step step, List<Step> plan) {
    view = view.of(plan);
    return view.liveTable(step.change().id()).map(new Sizes(database)::of).orElse(List.of());
  }

  @Override
  public CatalogObject declarationOf(LiveObject found) {
    return new Declarations(database, server).of(found);
  }

  @Override
  public void execute(Step step) {
    executor.execute(step);
  }

  @Override
  public void lock(Set<ObjectName> schemas, Duration wait) {
    new SchemaLocks(database).take(schemas, wait);
  }

  @Override
  public void close() {
    database.close();
  }
}
