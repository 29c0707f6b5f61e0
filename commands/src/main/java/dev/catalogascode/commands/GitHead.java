package dev.catalogascode.commands;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The commit that a folder is checked out at. Two small files say it, and starting JGit would slow
 * every apply.
 */
final class GitHead {
  private static final String REF = "ref: ";

  private GitHead() {}

  /** Returns its hash, or an empty text outside a repository. */
  static String of(Path folder) {
    for (Path at = folder; at != null; at = at.getParent()) {
      Path git = at.resolve(".git");
      if (Files.exists(git)) {
        String hash =
            head(
                Files.isDirectory(git) ? git : at.resolve(read(git).replaceFirst("^gitdir: ", "")));
        return hash.matches("[0-9a-f]{40,64}") ? hash : "";
      }
    }
    return "";
  }

  private static String head(Path git) {
    String head = read(git.resolve("HEAD"));
    if (!head.startsWith(REF)) {
      return head;
    }
    String branch = head.substring(REF.length());
    // A linked work tree keeps its branches with the main one.
    Path common = git.resolve(read(git.resolve("commondir")));
    String loose = read(common.resolve(branch));
    return loose.isEmpty()
        ? read(common.resolve("packed-refs"))
            .lines()
            .filter(line -> line.endsWith(" " + branch))
            .map(line -> line.substring(0, line.indexOf(' ')))
            .findFirst()
            .orElse("")
        : loose;
  }

  private static String read(Path file) {
    try {
      return Files.readString(file).strip();
    } catch (IOException absent) {
      return "";
    }
  }
}
