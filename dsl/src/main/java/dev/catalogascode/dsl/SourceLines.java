package dev.catalogascode.dsl;

import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.dsl.config.ConfigReader;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.SourceText;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Fetches the lines that diagnostics point at, with anything that may be a secret masked. */
public final class SourceLines {
  private static final Pattern CONNECTION = Pattern.compile("(?i)conn\\w*\\W*:|store\\W*:");
  private static final Pattern KEY = Pattern.compile("[\\s-]*[\\w.\"'-]+:(\\s|$)");
  private static final Pattern SECRET_SETTING =
      Pattern.compile("(?i)([\\w-]*[.][\\w.-]*|identified)[\"']?\\s*(:|=|by)\\s*");

  private final Path root;
  private final Map<String, Optional<SourceText>> files = new HashMap<>();

  public SourceLines(Path folder) {
    this.root = folder.toAbsolutePath().normalize();
  }

  public Optional<String> line(SourcePosition position) {
    return files
        .computeIfAbsent(position.file(), this::open)
        .map(text -> masked(text, position))
        .filter(line -> !line.isBlank());
  }

  private Optional<SourceText> open(String file) {
    try {
      return Optional.of(SourceText.read(root, root.resolve(file)));
    } catch (BadInput unreadable) {
      return Optional.empty();
    }
  }

  private static String masked(SourceText text, SourcePosition position) {
    String line = text.line(position.line());
    if (position.file().equals(ConfigReader.FILE)
        && (Secrets.isSecretKey(line)
            || line.contains("//")
            || isInConnection(text, position.line()))) {
      Matcher key = KEY.matcher(line);
      String kept = key.lookingAt() ? key.group() : " ".repeat(indent(line));
      return kept.length() == line.length() ? line : kept + Secrets.MASK;
    }
    Matcher setting = SECRET_SETTING.matcher(line);
    while (setting.find()) {
      if (Secrets.isSecretKey(setting.group(1)) || !setting.group(1).contains(".")) {
        return line.substring(0, setting.end()) + Secrets.MASK;
      }
    }
    return Secrets.maskUrls(line);
  }

  /** Goes by indentation, since the file may not be valid YAML. */
  private static boolean isInConnection(SourceText text, int number) {
    int depth = Integer.MAX_VALUE;
    for (int above = number; above >= 1; above--) {
      String line = text.line(above);
      if (!line.isBlank() && !line.stripLeading().startsWith("#") && indent(line) < depth) {
        depth = indent(line);
        if (CONNECTION.matcher(line).find()) {
          return true;
        }
      }
    }
    return false;
  }

  private static int indent(String line) {
    return line.length() - line.stripLeading().length();
  }
}
