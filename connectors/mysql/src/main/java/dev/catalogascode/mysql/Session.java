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
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.store.LockHeldException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;

/** An open connection. */
final class Session implements CatalogSession {
  private final Database database;
  private final Server server;
  private PlanView view = new PlanView(LiveCatalog.EMPTY, List.of());
  private ConstraintNames constraintNames;
  private boolean readyToWrite;

  Session(ConnectionSettings settings) {
    database = Database.open(settings);
    try {
      server = Server.read(database);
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
    return view.liveTable(step.change().id()).stream()
        .flatMap(
            table ->
                database
                    .rows(
                        "SELECT table_rows, data_length + index_length FROM"
                            + " information_schema.tables WHERE table_schema = "
                            + Sql.string(table.name().parent().last())
                            + " AND table_name = "
                            + Sql.string(table.name().last()))
                    .stream())
        .map(size -> "about " + size.get(0) + " rows, " + bytes(size.get(1)))
        .toList();
  }

  private static String bytes(String count) {
    double size = count.isEmpty() ? 0 : Double.parseDouble(count) / 1024;
    int unit = 0;
    for (; size >= 1024 && unit < 3; unit++) {
      size /= 1024;
    }
    return String.format(Locale.ROOT, "%.0f %ciB", size, "KMGT".charAt(unit));
  }

  @Override
  public CatalogObject declarationOf(LiveObject found) {
    return new Declarations(database, server).of(found);
  }

  @Override
  public void execute(Step step) {
    if (!readyToWrite) {
      Translator.PRELUDE.forEach(database::execute);
      readyToWrite = true;
    }
    if (step.change() instanceof ObjectChange.Drop drop
        && drop.object() instanceof Schema schema
        && !database.rows("SHOW TABLES FROM " + Sql.name(schema.name())).isEmpty()) {
      // DROP DATABASE would take along what has arrived since the plan.
      throw new CatalogException("changed-meanwhile", "it is not empty", "Run apply again.");
    }
    step.statements().forEach(database::execute);
  }

  /**
   * The lock belongs to the connection, so it also outlasts a killed apply while the server
   * finishes its statement.
   */
  @Override
  public void lock(Set<ObjectName> schemas, Duration wait) {
    for (ObjectName schema : new TreeSet<>(schemas)) {
      String name =
          Sql.string(
              "catalog " + UUID.nameUUIDFromBytes(schema.last().getBytes(StandardCharsets.UTF_8)));
      if (!database
          .rows("SELECT GET_LOCK(" + name + ", " + wait.toSeconds() + ")")
          .get(0)
          .get(0)
          .equals("1")) {
        List<String> holder =
            database
                .rows(
                    "SELECT IS_USED_LOCK("
                        + name
                        + "), (SELECT concat(' of ', user, '@', host) FROM"
                        + " information_schema.processlist WHERE id = IS_USED_LOCK("
                        + name
                        + "))")
                .get(0);
        throw new LockHeldException(
            "the server's connection "
                + holder.get(0)
                + holder.get(1)
                + " holds the schema "
                + schema);
      }
    }
  }

  @Override
  public void close() {
    database.close();
  }
}
