package dev.catalogascode.gvfs;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Where a {@code gvfs} path leads.
 *
 * @param root the {@code gvfs} path of its fileset
 * @param location the fileset's real path
 */
record Target(FileSystem files, Path root, Path location, Path path) {
  /** Where a managed directory names its owners, which is no part of the fileset's files. */
  static final String OWNERS = ".catalog-owners";

  /** Finds the real path of a path's parts, of which the first three name the fileset. */
  static Target of(List<String> parts, String location, Configuration settings) throws IOException {
    boolean local = location.startsWith("/");
    Path unqualified = local ? new Path("file", null, location) : new Path(location);
    // Without checksum files, which other readers of the directory would take for data.
    FileSystem files =
        local ? FileSystem.getLocal(settings).getRaw() : unqualified.getFileSystem(settings);
    Path base = files.makeQualified(unqualified);
    List<String> inside = parts.subList(3, parts.size());
    File walked = new File(location);
    for (String part : inside) {
      if (part.equals(OWNERS)) {
        throw new FileNotFoundException(
            String.join("/", parts) + " is kept by the catalog, and a job cannot use it.");
      }
      walked = new File(walked, part);
      if (part.equals("..") || (local && Files.isSymbolicLink(walked.toPath()))) {
        throw new IOException(
            "The path "
                + String.join("/", parts)
                + " has \"..\" or a symbolic link, which could lead out of its fileset.");
      }
    }
    return new Target(
        files,
        new Path("gvfs", "fileset", "/" + String.join("/", parts.subList(0, 3))),
        base,
        below(base, String.join("/", inside)));
  }

  /** Gives a file its {@code gvfs} path. */
  FileStatus named(FileStatus real) {
    String inside = real.getPath().toUri().getPath().substring(location.toUri().getPath().length());
    return new FileStatus(
        real.getLen(),
        real.isDirectory(),
        real.getReplication(),
        real.getBlockSize(),
        real.getModificationTime(),
        below(root, inside));
  }

  /** Joins as text, since Hadoop would read a child with a colon as a URI of its own. */
  private static Path below(Path directory, String inside) {
    URI base = directory.toUri();
    return new Path(base.getScheme(), base.getAuthority(), base.getPath() + "/" + inside);
  }
}
