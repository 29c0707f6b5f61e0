package dev.catalogascode.iceberg;

import dev.catalogascode.core.diagnostic.CatalogException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** The local file system, which iceberg-core reaches only through Hadoop. */
final class LocalFiles implements FileIO {
  private static final long serialVersionUID = 1L;
  private static final Pattern SCHEME = Pattern.compile("[a-zA-Z][a-zA-Z0-9+.-]+:.*");

  /** Resolves a relative path, and leaves a URI as it is but for a final slash. */
  static String absolute(String location, Path root) {
    return SCHEME.matcher(location).matches()
        ? location.replaceFirst("(?<=[^/:])/+$", "")
        : root.resolve(location).normalize().toString();
  }

  /** Returns the one spelling of a location, whether it is written as a path or a file URI. */
  static String canonical(String location) {
    return location
        .replaceFirst("^file:/+", "/")
        .replaceFirst("^s3[an]:", "s3:")
        .replaceFirst("/+$", "");
  }

  static boolean isLocal(String location) {
    return !SCHEME.matcher(canonical(location)).matches();
  }

  static void createParent(Path file) {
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

  static CatalogException unreachable(String location) {
    return new CatalogException(
        "bad-location",
        location + " is not on the local file system",
        "Set the connection's io-impl, and list its jars under the catalog's libraries.");
  }

  private static File file(String location) {
    if (!isLocal(location)) {
      throw unreachable(location);
    }
    return new File(canonical(location));
  }
}
