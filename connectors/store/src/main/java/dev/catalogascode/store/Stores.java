package dev.catalogascode.store;

import dev.catalogascode.core.store.Shelf;
import dev.catalogascode.core.store.Store;
import dev.catalogascode.core.store.StoreProvider;
import java.nio.file.Path;
import java.util.Map;

/** Opens an environment's store: the shared one if it names one, and otherwise the local one. */
public final class Stores implements StoreProvider {
  /** Is called by the service loader. */
  public Stores() {}

  @Override
  public Store open(
      Map<String, String> connection, Path directory, String project, String environment) {
    Home home =
        connection.isEmpty()
            ? new LocalHome(directory)
            : new SharedHome(connection, project, environment);
    return new JdbcStore(
        home,
        new OtherEnvironments(
            new Shelf.Keeper(project, environment, home.address(), !connection.isEmpty()),
            directory));
  }
}
