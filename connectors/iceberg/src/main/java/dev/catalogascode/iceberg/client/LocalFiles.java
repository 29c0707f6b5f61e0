package dev.catalogascode.iceberg.client;

import dev.catalogascode.core.connector.Locations;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** The local file system, which iceberg-core reaches only through Hadoop. */
public final class LocalFiles implements FileIO {
  private static final long serialVersionUID = 1L;

  /** Is also called by Iceberg, for an {@code io-impl} that names this class. */
  public LocalFiles() {}

  public static void createParent(Path file) {
    try {
      Files.createDirectories(file.getParent());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public InputFile newInputFile(String location) {
    return org.apache.iceberg.Files.localInput(file(location));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    // Iceberg would make it too, but fails when another thread does so at the same moment.
    createParent(file(location).toPath());
    return org.apache.iceberg.Files.localOutput(file(location));
  }

  @Override
  public void deleteFile(String location) {
    try {
      Files.deleteIfExists(file(location).toPath());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }

  private static File file(String location) {
    return new File(Locations.canonical(location));
  }
}
