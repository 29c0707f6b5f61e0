package dev.catalogascode.fileset.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.catalogascode.core.connector.FileQuery;
import dev.catalogascode.hadoop.HadoopSettings;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.ParentNotDirectoryException;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;

/** One of Hadoop's file systems. This class is loaded only after the add-on. */
final class HadoopStorage implements Storage, Closeable {
  private final FileSystem files;

  HadoopStorage(String location, Map<String, String> connection) throws IOException {
    files =
        FileSystem.newInstance(new Path(location).toUri(), HadoopSettings.withS3Keys(connection));
  }

  @Override
  public boolean anyFile(String directory, Predicate<FileQuery.File> test) throws IOException {
    Path root = files.makeQualified(new Path(directory));
    if (!files.exists(root)) {
      return false;
    }
    int start = root.toUri().getPath().length();
    for (RemoteIterator<LocatedFileStatus> each = files.listFiles(root, true); each.hasNext(); ) {
      LocatedFileStatus file = each.next();
      String path = file.getPath().toUri().getPath().substring(start).replaceFirst("^/", "");
      if (test.test(
          new FileQuery.File(
              path, file.getLen(), Instant.ofEpochMilli(file.getModificationTime())))) {
        return true;
      }
    }
    return false;
  }

  @Override
  public boolean exists(String location) throws IOException {
    return files.exists(new Path(location));
  }

  @Override
  public List<String> names(String directory) throws IOException {
    try {
      return Stream.of(files.listStatus(new Path(directory)))
          .map(status -> status.getPath().getName())
          .sorted()
          .toList();
    } catch (FileNotFoundException | ParentNotDirectoryException absent) {
      return List.of();
    } catch (AccessControlException denied) {
      throw (IOException) new AccessDeniedException(directory).initCause(denied);
    }
  }

  @Override
  public Optional<String> read(String file) throws IOException {
    try (InputStream bytes = files.open(new Path(file))) {
      return Optional.of(new String(bytes.readAllBytes(), UTF_8));
    } catch (FileNotFoundException absent) {
      return Optional.empty();
    }
  }

  @Override
  public void write(String file, String text) throws IOException {
    try (OutputStream bytes = files.create(new Path(file), true)) {
      bytes.write(text.getBytes(UTF_8));
    }
  }

  @Override
  public void create(String directory) throws IOException {
    if (!files.mkdirs(new Path(directory))) {
      throw new IOException("the directory was not created");
    }
  }

  @Override
  public void delete(String location) throws IOException {
    if (!files.delete(new Path(location), true) && files.exists(new Path(location))) {
      throw new IOException("it was not deleted");
    }
  }

  @Override
  public void close() throws IOException {
    files.close();
  }
}
