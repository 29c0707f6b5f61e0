package dev.catalogascode.fileset.client;

import dev.catalogascode.core.connector.FileQuery;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** This machine's files, with no Hadoop. */
final class LocalStorage implements Storage {
  @Override
  public boolean anyFile(String directory, Predicate<FileQuery.File> test) throws IOException {
    if (Files.notExists(Path.of(directory))) {
      return false;
    }
    Path root = Path.of(directory).toRealPath();
    try (Stream<Path> paths = Files.walk(root)) {
      for (Iterator<Path> each = paths.iterator(); each.hasNext(); ) {
        Path path = each.next();
        BasicFileAttributes facts =
            Files.readAttributes(path, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!facts.isDirectory()
            && test.test(
                new FileQuery.File(
                    root.relativize(path).toString().replace(File.separatorChar, '/'),
                    facts.size(),
                    facts.lastModifiedTime().toInstant()))) {
          return true;
        }
      }
      return false;
    }
  }

  @Override
  public boolean exists(String location) {
    // What may not be looked at is not gone.
    return !Files.notExists(Path.of(location));
  }

  @Override
  public List<String> names(String directory) throws IOException {
    if (!Files.isDirectory(Path.of(directory))) {
      return List.of();
    }
    try (Stream<Path> paths = Files.list(Path.of(directory))) {
      return paths.map(path -> path.getFileName().toString()).sorted().toList();
    }
  }

  @Override
  public Optional<String> read(String file) throws IOException {
    return Files.exists(Path.of(file))
        ? Optional.of(Files.readString(Path.of(file)))
        : Optional.empty();
  }

  @Override
  public void write(String file, String text) throws IOException {
    Path target = Path.of(file);
    Files.createDirectories(target.getParent());
    Files.move(
        Files.writeString(Path.of(file + ".new"), text), target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void create(String directory) throws IOException {
    if (!Files.isDirectory(Path.of(directory))) {
      Files.createDirectories(Path.of(directory));
    }
  }

  @Override
  public void delete(String location) throws IOException {
    if (Files.notExists(Path.of(location), LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    try (Stream<Path> paths = Files.walk(Path.of(location))) {
      for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    }
  }
}
