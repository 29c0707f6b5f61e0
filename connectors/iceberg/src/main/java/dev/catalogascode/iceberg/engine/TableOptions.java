package dev.catalogascode.iceberg.engine;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Settings;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** What the connector knows about Iceberg's table properties. */
public final class TableOptions {
  public static final String COMMENT = "comment";
  public static final Member FORMAT_VERSION = Member.property(TableProperties.FORMAT_VERSION);
  public static final Member NAME_MAPPING = Member.property(TableProperties.DEFAULT_NAME_MAPPING);
  public static final int DEFAULT_FORMAT_VERSION = 2;
  public static final int NEWEST_FORMAT_VERSION = 3;
  public static final Map<Member, String> DEFAULTS =
      Map.of(
          Member.property(TableProperties.PARQUET_COMPRESSION),
          TableProperties.PARQUET_COMPRESSION_DEFAULT_SINCE_1_4_0);

  /** Properties that decide what maintenance deletes later, with their defaults. */
  private static final Map<String, String> RETENTION =
      Map.of(
          TableProperties.MAX_SNAPSHOT_AGE_MS,
              Long.toString(TableProperties.MAX_SNAPSHOT_AGE_MS_DEFAULT),
          TableProperties.MIN_SNAPSHOTS_TO_KEEP,
              Long.toString(TableProperties.MIN_SNAPSHOTS_TO_KEEP_DEFAULT),
          TableProperties.MAX_REF_AGE_MS, Long.toString(TableProperties.MAX_REF_AGE_MS_DEFAULT),
          TableProperties.METADATA_PREVIOUS_VERSIONS_MAX,
              Long.toString(TableProperties.METADATA_PREVIOUS_VERSIONS_MAX_DEFAULT),
          TableProperties.METADATA_DELETE_AFTER_COMMIT_ENABLED, "false",
          TableProperties.GC_ENABLED, "true");

  private TableOptions() {}

  public static boolean isRetention(String key) {
    return RETENTION.containsKey(key);
  }

  /** Returns whether a change of a property lets maintenance delete more. Null is its default. */
  public static boolean keepsLess(String key, @Nullable String before, @Nullable String after) {
    String unset = RETENTION.get(key);
    if (unset == null) {
      return false;
    }
    String old = requireNonNullElse(before, unset);
    String next = requireNonNullElse(after, unset);
    if (next.matches("\\d+")) {
      return !old.matches("\\d+") || new BigInteger(next).compareTo(new BigInteger(old)) < 0;
    }
    return Boolean.parseBoolean(next) && !Boolean.parseBoolean(old);
  }

  /** Returns the properties that hold a table's or a namespace's settings. */
  public static Map<String, String> stored(Settings settings, @Nullable Distribution distribution) {
    Map<String, String> properties = new HashMap<>(settings.properties());
    if (settings.comment() != null) {
      properties.put(COMMENT, settings.comment());
    }
    if (distribution != null) {
      properties.put(TableProperties.WRITE_DISTRIBUTION_MODE, distribution.strategy().word());
    }
    return properties;
  }

  /** Takes the distribution out of the properties, if they hold one that Iceberg knows. */
  public static @Nullable Distribution takeDistribution(Map<String, String> properties) {
    String mode =
        properties
            .getOrDefault(TableProperties.WRITE_DISTRIBUTION_MODE, "")
            .toUpperCase(Locale.ROOT);
    if (!mode.matches("NONE|HASH|RANGE")) {
      return null;
    }
    properties.remove(TableProperties.WRITE_DISTRIBUTION_MODE);
    return Distribution.of(Distribution.Strategy.valueOf(mode));
  }
}
