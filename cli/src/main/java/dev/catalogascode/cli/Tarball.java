package dev.catalogascode.cli;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.gzip.GzipCompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipParameters;

/**
 * Packs a folder as a tar.gz. A jar that several connectors share is stored once, with hard links
 * to it, which Maven's assembly plugin cannot do.
 */
final class Tarball {
  private Tarball() {}

  static void write(Path folder, String top, Path file, int level) throws IOException {
    GzipParameters gzip = new GzipParameters();
    gzip.setCompressionLevel(level);
    gzip.setBufferSize(1 << 16);
    try (Stream<Path> paths = Files.walk(folder);
        OutputStream out = new BufferedOutputStream(Files.newOutputStream(file));
        TarArchiveOutputStream tar =
            new TarArchiveOutputStream(new GzipCompressorOutputStream(out, gzip))) {
      tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
      Map<Path, Path> firstByName = new HashMap<>();
      Function<Path, String> name =
          path -> top + "/" + folder.relativize(path).toString().replace(File.separatorChar, '/');
      for (Path path : paths.filter(Files::isRegularFile).sorted().toList()) {
        Path first = firstByName.putIfAbsent(path.getFileName(), path);
        if (first != null && Files.mismatch(first, path) < 0) {
          TarArchiveEntry link = new TarArchiveEntry(name.apply(path), TarConstants.LF_LINK);
          link.setLinkName(name.apply(first));
          tar.putArchiveEntry(link);
        } else {
          TarArchiveEntry entry = new TarArchiveEntry(name.apply(path));
          entry.setSize(Files.size(path));
          entry.setMode(path.startsWith(folder.resolve("bin")) ? 0755 : 0644);
          tar.putArchiveEntry(entry);
          Files.copy(path, tar);
        }
        tar.closeArchiveEntry();
      }
    }
  }
}
