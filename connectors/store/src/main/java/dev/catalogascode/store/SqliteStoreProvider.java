package dev.catalogascode.store;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.store.Store;
import dev.catalogascode.core.store.StoreProvider;
import java.nio.file.Path;
import java.util.Map;

/** Opens the local store. */
public final class SqliteStoreProvider implements StoreProvider {
  /** Is called by the service loader. */
  public SqliteStoreProvider() {}

  @Override
  public Store open(Map<String, String> connection, Path directory) {
    if (!connection.isEmpty()) {
      throw new CatalogException(
          "unsupported",
          "this version has no shared store",
          "Remove store from the environment, and keep its folder under .catalog between runs.");
    }
    return new SqliteStore(directory);
  }
}
