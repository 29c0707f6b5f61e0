package dev.catalogascode.iceberg.engine;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Distribution;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Settings;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** What the connector knows about Iceberg's table properties. */
public final class TableOptions {
  public static final String COMMENT = "comment";
  public static final Member FORMAT_VERSION = Member.property(TableProperties.FORMAT_VERSION);
  public static final int DEFAULT_FORMAT_VERSION = 2;
  public static final int NEWEST_FORMAT_VERSION = 3;
  public static final Map<Member, String> DEFAULTS =
      Map.of(
          Member.property(TableProperties.PARQUET_COMPRESSION),
          TableProperties.PARQUET_COMPRESSION_DEFAULT_SINCE_1_4_0);

  /** Prefixes that a column's name follows. */
  public static final List<String> COLUMN_PREFIXES =
      List.of(
          TableProperties.METRICS_MODE_COLUMN_CONF_PREFIX,
          TableProperties.PARQUET_BLOOM_FILTER_COLUMN_ENABLED_PREFIX,
          TableProperties.PARQUET_BLOOM_FILTER_COLUMN_FPP_PREFIX,
          TableProperties.PARQUET_COLUMN_STATS_ENABLED_PREFIX);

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

  /** Iceberg stores any text, and a bad value then fails every writer. */
  private static final List<Rule> RULES =
      List.of(
          new Rule("format-version", "[123]", "1, 2 or 3"),
          new Rule(
              "write\\.(delete\\.)?format\\.default", "parquet|orc|avro", "parquet, orc or avro"),
          new Rule("write\\.(\\w+\\.)?distribution-mode", "none|hash|range", "none, hash or range"),
          new Rule(
              "write\\.(delete|update|merge)\\.mode",
              "copy-on-write|merge-on-read",
              "copy-on-write or merge-on-read"),
          new Rule(
              "write\\.\\w+\\.isolation-level",
              "serializable|snapshot",
              "serializable or snapshot"),
          new Rule(
              "write\\.(delete\\.)?parquet\\.compression-codec",
              "zstd|gzip|snappy|brotli|lz4|lz4_raw|lzo|uncompressed",
              "zstd, gzip, snappy, brotli, lz4 or uncompressed"),
          new Rule("write\\.metadata\\.compression-codec", "none|gzip", "none or gzip"),
          new Rule(
              "write\\.metadata\\.metrics\\.(default|column\\..*)",
              "none|counts|full|truncate\\([1-9]\\d*\\)",
              "none, counts, full or truncate(N)"),
          new Rule(
              "(write|read|commit|history)\\.(?!.*\\.column\\.).*(-bytes|-ms|-size|-max|-to-keep|-retries)",
              "\\d{1,18}|9223372036854775807",
              "a whole number, with no unit"),
          new Rule("(write|read|commit|gc)\\.(.*\\.)?enabled", "true|false", "true or false"));

  private record Rule(Pattern key, Pattern value, String expected) {
    Rule(String key, String value, String expected) {
      this(Pattern.compile(key), Pattern.compile(value, Pattern.CASE_INSENSITIVE), expected);
    }
  }

  private TableOptions() {}

  public static void check(String key, String value) {
    Member member = Member.property(key);
    if (TableProperties.RESERVED_PROPERTIES.contains(key) && !member.equals(FORMAT_VERSION)) {
      throw Refusal.unsupported(
          member, "Iceberg sets the property " + key + " itself", "Remove it.");
    }
    for (Rule rule : RULES) {
      if (rule.key().matcher(key).matches() && !rule.value().matcher(value).matches()) {
        throw new Refusal(
            "bad-value",
            member,
            "Iceberg cannot use \"" + value + "\" as " + key,
            "Write " + rule.expected() + ".");
      }
    }
  }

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
