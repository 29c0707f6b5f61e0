package dev.catalogascode.site;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.planner.diff.Digests;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A folder that the site may share with other files. Each file of the site ends with a seal, a hash
 * of its name and content, so one that somebody made, copied or edited is known not to be ours. No
 * list is kept that a crash could leave out of step.
 */
record SiteFolder(Path root) {
  private static final String MARK = "Written by catalog docs: ";
  private static final List<String> FOLDERS = List.of(Addresses.ASSETS, Addresses.OBJECTS);

  /** Writes the files, and removes those of an earlier site. If one is in the way, does nothing. */
  void replaceWith(Map<String, Supplier<String>> files) {
    try {
      checkFree(files.keySet());
      for (String folder : FOLDERS) {
        Files.createDirectories(root.toAbsolutePath().resolve(folder));
      }
      for (Map.Entry<String, Supplier<String>> file : files.entrySet()) {
        write(file.getKey(), file.getValue().get());
      }
      for (String folder : FOLDERS) {
        removeStale(folder, files.keySet());
      }
    } catch (IOException e) {
      throw new CatalogException(
          "write-failed",
          "cannot write the site to " + root + ": " + e,
          "Check the folder's permissions and free space, or choose another folder.",
          e);
    }
  }

  private void checkFree(Set<String> names) throws IOException {
    if (exists(root) && !Files.isDirectory(root)) {
      throw new CatalogException(
          "bad-option", root + " is not a folder", "Name a folder, which need not exist yet.");
    }
    // Through a link, the pages would land outside the folder that was named.
    List<String> taken = new ArrayList<>(FOLDERS);
    taken.removeIf(
        name ->
            !exists(root.resolve(name))
                || Files.isDirectory(root.resolve(name), LinkOption.NOFOLLOW_LINKS));
    for (String name : names) {
      if (exists(root.resolve(name)) && !isOurs(name)) {
        taken.add(name);
      }
    }
    if (!taken.isEmpty()) {
      throw new CatalogException(
          "file-in-the-way",
          root.resolve(taken.get(0))
              + " was not written by docs, or has been changed since"
              + (taken.size() == 1 ? "" : ", and so for " + (taken.size() - 1) + " more"),
          "Nothing was written. Move it away, or choose another folder.");
    }
  }

  private static boolean exists(Path path) {
    return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
  }

  private boolean isOurs(String name) throws IOException {
    Path file = root.resolve(name);
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    String text = unixLines(new String(Files.readAllBytes(file), UTF_8));
    int lastLine = text.lastIndexOf('\n', text.length() - 2);
    return lastLine >= 0 && text.equals(sealed(name, text.substring(0, lastLine)));
  }

  /** Git may change the line ends of a site that is committed. */
  private static String unixLines(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  private static String sealed(String name, String content) {
    String seal = MARK + Digests.sha256(name + "\n" + content);
    return content
        + (name.endsWith(".html") ? "\n<!-- " + seal + " -->\n" : "\n/* " + seal + " */\n");
  }

  /** A file that was cut short would have no seal, and so be in the way of the next run. */
  private void write(String name, String content) throws IOException {
    Path draft = root.resolve("." + UUID.randomUUID() + ".tmp");
    try {
      Files.write(
          draft, sealed(name, unixLines(content)).getBytes(UTF_8), StandardOpenOption.CREATE_NEW);
      Files.move(draft, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  private void removeStale(String folder, Set<String> current) throws IOException {
    try (Stream<Path> files = Files.list(root.resolve(folder))) {
      for (Path file : files.toList()) {
        String name = folder + "/" + file.getFileName();
        if (name.matches("[\\w/.-]+\\.(html|css|js)")
            && !current.contains(name)
            && Files.isReadable(file)
            && isOurs(name)) {
          Files.delete(file);
        }
      }
    }
  }
}
