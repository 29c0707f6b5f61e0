package dev.catalogascode.store;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.store.AppliedObject;
import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.core.store.Shelf;
import dev.catalogascode.core.store.StateUpdate;
import dev.catalogascode.core.store.StepRecord;
import dev.catalogascode.core.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A store in one SQLite file, for one machine. */
final class SqliteStore implements Store {
  private final Path file;
  private @Nullable ApplyLock lock;
  private @Nullable Database writer;

  private interface Work<T> {
    T on(Database database) throws SQLException;
  }

  private interface Write {
    void on(Database database) throws SQLException;
  }

  SqliteStore(Path directory) {
    this.file = directory.resolve("store.db");
  }

  @Override
  public Map<ObjectId, AppliedObject> applied() {
    Map<ObjectId, AppliedObject> applied = new HashMap<>();
    read(
            1,
            "SELECT kind, name, role, members, spent_drops FROM applied",
            row ->
                new AppliedObject(
                    Codec.id(row.getString(1), row.getString(2)),
                    Codec.constant(AppliedObject.Role.class, row.getString(3)),
                    Codec.map(row.getString(4), digest -> digest),
                    Codec.map(row.getString(5), Integer::valueOf)))
        .forEach(object -> applied.put(object.id(), object));
    return applied;
  }

  @Override
  public void lock(Duration wait) {
    try {
      Files.createDirectories(file.getParent());
      lock = ApplyLock.take(file.resolveSibling("apply.lock"), wait);
      writer = new Database(file, true);
    } catch (IOException | SQLException e) {
      throw failure(e);
    }
    write(Database::initialise);
  }

  @Override
  public long startRun() {
    return transaction(
        database -> {
          database.execute(
              "INSERT INTO runs (started_by, started_at, outcome) VALUES (?, ?, ?)",
              System.getProperty("user.name", ""),
              now(),
              Outcome.UNKNOWN.word());
          return database.query("SELECT max(run) FROM runs", row -> row.getLong(1)).get(0);
        });
  }

  @Override
  public void startStep(StepRecord step) {
    write(
        database ->
            database.execute(
                "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, NULL, ?)",
                step.run(),
                step.number(),
                step.object().kind().word(),
                Codec.name(step.object()),
                step.summary(),
                now(),
                Outcome.UNKNOWN.word()));
  }

  @Override
  public void endStep(StepRecord step, Outcome outcome, StateUpdate update) {
    write(
        database -> {
          database.execute(
              "UPDATE steps SET ended_at = ?, outcome = ? WHERE run = ? AND number = ?",
              now(),
              outcome.word(),
              step.run(),
              step.number());
          update(database, update);
        });
  }

  @Override
  public void update(StateUpdate update) {
    write(database -> update(database, update));
  }

  private static void update(Database database, StateUpdate update) throws SQLException {
    for (ObjectId id : update.forget()) {
      database.execute(
          "DELETE FROM applied WHERE kind = ? AND name = ?", id.kind().word(), Codec.name(id));
    }
    for (AppliedObject object : update.remember()) {
      database.execute(
          "REPLACE INTO applied VALUES (?, ?, ?, ?, ?)",
          object.id().kind().word(),
          Codec.name(object.id()),
          Codec.word(object.role()),
          Codec.text(object.members()),
          Codec.text(object.spentDrops()));
    }
    shelve(database, Shelf.Kind.GOVERNANCE, update.governance());
  }

  private static void shelve(
      Database database, Shelf.Kind shelf, Map<ObjectId, Map<Member, String>> objects)
      throws SQLException {
    for (Map.Entry<ObjectId, Map<Member, String>> object : objects.entrySet()) {
      ObjectId id = object.getKey();
      if (object.getValue().isEmpty()) {
        database.execute(
            "DELETE FROM shelved WHERE shelf = ? AND kind = ? AND name = ?",
            Codec.word(shelf),
            id.kind().word(),
            Codec.name(id));
      } else {
        database.execute(
            "REPLACE INTO shelved VALUES (?, ?, ?, ?)",
            Codec.word(shelf),
            id.kind().word(),
            Codec.name(id),
            Codec.members(object.getValue()));
      }
    }
  }

  @Override
  public Shelf shelf(Shelf.Kind kind) {
    return new Shelf() {
      @Override
      public Map<ObjectId, Map<Member, String>> read() {
        return SqliteStore.this
            .read(
                2,
                "SELECT kind, name, members FROM shelved WHERE shelf = '" + Codec.word(kind) + "'",
                row ->
                    Map.entry(
                        Codec.id(row.getString(1), row.getString(2)),
                        Codec.members(row.getString(3))))
            .stream()
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
      }

      @Override
      public void write(Map<ObjectId, Map<Member, String>> objects) {
        SqliteStore.this.write(database -> shelve(database, kind, objects));
      }
    };
  }

  @Override
  public void endRun(long run, Outcome outcome) {
    write(
        database ->
            database.execute(
                "UPDATE runs SET ended_at = ?, outcome = ? WHERE run = ?",
                now(),
                outcome.word(),
                run));
  }

  @Override
  public List<StepRecord> unknownSteps() {
    return read(
        1,
        "SELECT run, number, kind, name, summary FROM steps WHERE outcome = 'unknown' ORDER BY run,"
            + " number",
        row ->
            new StepRecord(
                row.getLong(1),
                row.getInt(2),
                Codec.id(row.getString(3), row.getString(4)),
                row.getString(5)));
  }

  @Override
  public void close() {
    try {
      if (writer != null) {
        writer.close();
      }
      if (lock != null) {
        lock.close();
      }
    } catch (IOException | SQLException e) {
      throw failure(e);
    }
  }

  /**
   * Reads rows of a table that came with a format. An older store, which only a lock migrates, has
   * none.
   */
  private <T> List<T> read(int sinceFormat, String sql, Database.Row<T> reader) {
    if (writer != null) {
      return transaction(database -> database.query(sql, reader));
    }
    if (Files.notExists(file)) {
      return List.of();
    }
    try (Database database = new Database(file, false)) {
      return database.version() >= sinceFormat ? database.query(sql, reader) : List.of();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private void write(Write write) {
    transaction(
        database -> {
          write.on(database);
          return database;
        });
  }

  private <T> T transaction(Work<T> work) {
    Database database = requireNonNull(writer, "The store is not locked");
    try {
      T result = work.on(database);
      database.commit();
      return result;
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private CatalogException failure(Exception cause) {
    return new CatalogException(
        "store-failed",
        "cannot use the store " + file + ": " + cause.getMessage(),
        "Check its permissions and the free space. A damaged store can be deleted: plans then only"
            + " remove less, and make filesets and tags again.",
        cause);
  }

  private static String now() {
    return Instant.now().toString();
  }
}
