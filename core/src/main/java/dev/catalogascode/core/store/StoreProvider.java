package dev.catalogascode.core.store;

import java.nio.file.Path;
import java.util.Map;

/** Opens stores. It is found and called as a connector is. */
public interface StoreProvider {

  /**
   * Opens an environment's store. Nothing is created until it is locked.
   *
   * @param connection the environment's {@code store} with its secrets resolved, or empty
   * @param directory where a local store lives
   */
  Store open(Map<String, String> connection, Path directory, String project, String environment);
}
