package dev.catalogascode.gravitino.engine;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.model.Member;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** Table properties that make an engine delete data later. */
public final class Retention {
  /** With the default of each, where it has one that can be compared. */
  private static final Map<String, String> KEYS =
      Map.of(
          "history\\.expire\\.max-snapshot-age-ms", "432000000",
          "history\\.expire\\.min-snapshots-to-keep", "1",
          "write\\.metadata\\.previous-versions-max", "100",
          "gc\\.enabled", "true",
          "write\\.metadata\\.delete-after-commit\\.enabled|(external\\.table|auto)\\.purge|dynamic_partition\\.enable",
              "false",
          "history\\.expire\\.max-ref-age-ms|(snapshot|changelog|tag)\\..*retained.*|(partition\\.expiration|record-level\\.expire)-time|partition\\.retention\\.period|dynamic_partition\\.start",
              "");

  private Retention() {}

  public static boolean decides(Member member) {
    return member.kind() == Member.Kind.PROPERTY
        && KEYS.keySet().stream().anyMatch(member.name()::matches);
  }

  /** Returns whether a change cannot be shown to keep at least as much. */
  public static boolean mayKeepLess(Change.SetSetting change) {
    if (!decides(change.member())) {
      return false;
    }
    String unset =
        KEYS.entrySet().stream()
            .filter(key -> change.member().name().matches(key.getKey()))
            .findFirst()
            .orElseThrow()
            .getValue();
    String before = Objects.requireNonNullElse(change.before(), unset).toLowerCase(Locale.ROOT);
    String after = Objects.requireNonNullElse(change.after(), unset).toLowerCase(Locale.ROOT);
    if (after.equals(before) || after.equals("false")) {
      return false;
    }
    String amount = "^-?(\\d+)\\s*([a-z]*)$";
    return !before.matches(amount)
        || !after.matches(amount)
        || !before.replaceFirst(amount, "$2").equals(after.replaceFirst(amount, "$2"))
        || new BigInteger(after.replaceFirst(amount, "$1"))
                .compareTo(new BigInteger(before.replaceFirst(amount, "$1")))
            < 0;
  }
}
