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
    return Checkout.around(folder)
        .map(checkout -> checkout.top().resolve(".git"))
        .map(
            git ->
                head(
                    Files.isDirectory(git)
                        ? git
                        : git.resolveSibling(read(git).replaceFirst("^gitdir: ", ""))))
        .filter(hash -> hash.matches("[0-9a-f]{40,64}"))
        .orElse("");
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
