package dev.catalogascode.fileset.client;

import dev.catalogascode.core.connector.AddOn;
import dev.catalogascode.core.connector.FileQuery;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.layout.Layout;
import dev.catalogascode.fileset.layout.Metadata;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** What is at filesets' locations, on whichever file system each is. */
public final class Directories implements AutoCloseable {
  private final Map<String, String> connection;
  private final Map<String, Storage> opened = new HashMap<>();

  private interface Work<T> {
    T on(Storage storage) throws IOException;
  }

  public Directories(Map<String, String> connection) {
    this.connection = connection;
  }

  public boolean exists(String location) {
    return at(location, "look at", storage -> storage.exists(location));
  }

  public boolean anyFile(String directory, Predicate<FileQuery.File> test) {
    return at(directory, "list", storage -> storage.anyFile(directory, test));
  }

  /** Returns whether there are files besides the layout's own, which a failed apply may leave. */
  public boolean holdsFiles(Fileset fileset) {
    String layout = fileset.name().last() + "/";
    Set<String> own =
        fileset.layout().isEmpty()
            ? Set.of()
            : Set.of(layout + Metadata.STORAGE, layout + Metadata.KIND);
    return fileset.locations().values().stream()
        .anyMatch(location -> anyFile(location, file -> !own.contains(file.path())));
  }

  public boolean holdsPartitions(Stored stored) {
    Set<String> metadata = Set.of(Metadata.KIND, Metadata.STORAGE);
    return stored.fileset().locations().values().stream()
        .anyMatch(
            location ->
                anyFile(
                    location + "/" + stored.firstName(), file -> !metadata.contains(file.path())));
  }

  public Optional<Map<String, String>> layout(Stored stored) {
    String directory = stored.layoutDirectory();
    return at(
        directory,
        "read the layout in",
        storage -> {
          Optional<String> text = storage.read(directory + "/" + Metadata.STORAGE);
          return text.isPresent() ? Optional.of(Metadata.read(text.get())) : Optional.empty();
        });
  }

  /** Makes a managed fileset's directories, and makes its metadata say its layout. */
  public void make(Stored stored) {
    Fileset fileset = stored.fileset();
    fileset
        .locations()
        .values()
        .forEach(
            location ->
                at(
                    location,
                    "create",
                    storage -> {
                      storage.create(location);
                      return true;
                    }));
    if (fileset.layout().isEmpty()) {
      return;
    }
    // Metadata that GeoMesa wrote says more than the layout does, so what agrees is kept.
    boolean agrees =
        layout(stored).filter(found -> Layout.same(found, fileset.layout())).isPresent();
    Metadata.files(stored.firstName(), fileset.layout())
        .forEach(
            (name, text) -> {
              String file = stored.layoutDirectory() + "/" + name;
              at(
                  file,
                  "write",
                  storage -> {
                    if (storage.read(file).isEmpty()
                        || (!agrees && name.equals(Metadata.STORAGE))) {
                      storage.write(file, text);
                    }
                    return true;
                  });
            });
  }

  public void delete(String location) {
    at(
        location,
        "delete",
        storage -> {
          storage.delete(location);
          return true;
        });
  }

  private <T> T at(String location, String action, Work<T> work) {
    try {
      return work.on(storage(location));
    } catch (IOException | UncheckedIOException | IllegalArgumentException e) {
      throw new CatalogException(
          "storage-failed",
          "cannot "
              + action
              + " "
              + location
              + ": "
              + e.toString()
                  .lines()
                  .findFirst()
                  .orElse("")
                  .replaceFirst("^[a-z.]+\\.(IOException: )?", ""),
          "Check the location, the catalog's connection and your rights.",
          e);
    }
  }

  private Storage storage(String location) throws IOException {
    if (Locations.isLocal(location)) {
      return new LocalStorage();
    }
    String host = location.replaceFirst("(?s)(://[^/]*).*", "$1/");
    Storage storage = opened.get(host);
    if (storage == null) {
      AddOn.HADOOP.loadFor(Directories.class);
      if (Locations.scheme(location).equals("s3")) {
        AddOn.S3.loadFor(Directories.class);
      }
      storage = new HadoopStorage(host, connection);
      opened.put(host, storage);
    }
    return storage;
  }

  @Override
  public void close() {
    opened
        .keySet()
        .forEach(
            host ->
                at(
                    host,
                    "close",
                    storage -> {
                      ((Closeable) storage).close();
                      return true;
                    }));
  }
}
