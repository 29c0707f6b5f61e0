package dev.catalogascode.store;

import dev.catalogascode.core.store.Shelf;
import java.io.File;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads what other environments have on a shelf. What they have released is left out.
 *
 * @param directory this environment's folder, which is beside theirs
 */
record OtherEnvironments(Shelf.Keeper own, Path directory) {
  private static final String MANAGED =
      " FROM shelved s JOIN applied a ON a.kind = s.kind AND a.name = s.name WHERE s.shelf = ? AND"
          + " a.`role` = 'declared'";

  List<Shelf.Entry> inLocalStores(Shelf.Kind shelf) {
    List<Shelf.Entry> entries = new ArrayList<>();
    File[] folders =
        directory
            .resolveSibling(".")
            .toFile()
            .listFiles(
                folder -> folder.isDirectory() && !folder.getName().equals(own.environment()));
    for (File folder : folders == null ? List.<File>of() : List.of(folders)) {
      Home home = new LocalHome(folder.toPath().normalize());
      Shelf.Keeper keeper =
          new Shelf.Keeper(own.project(), folder.getName(), home.address(), false);
      try (Database database = home.open().orElse(null)) {
        if (database != null && home.version(database) > 0) {
          entries.addAll(
              database.query("SELECT s.*" + MANAGED, row -> entry(keeper, row), Codec.word(shelf)));
        }
      } catch (SQLException e) {
        throw home.failure(e);
      }
    }
    return entries;
  }

  List<Shelf.Entry> inSharedStore(Database database, Shelf.Kind shelf) throws SQLException {
    return database.query(
        "SELECT s.*, a.project AS manager"
            + MANAGED
            + " AND a.environment = s.environment AND s.environment <> ?",
        row ->
            entry(
                new Shelf.Keeper(
                    row.getString("manager"), row.getString("environment"), own.store(), true),
                row),
        Codec.word(shelf),
        own.environment());
  }

  private static Shelf.Entry entry(Shelf.Keeper keeper, ResultSet row) throws SQLException {
    return new Shelf.Entry(
        keeper,
        Codec.id(row.getString("kind"), row.getString("name")),
        Codec.members(row.getString("members")));
  }
}
