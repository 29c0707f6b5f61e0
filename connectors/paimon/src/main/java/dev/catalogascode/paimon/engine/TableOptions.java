package dev.catalogascode.paimon.engine;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.connector.AddOn;
import dev.catalogascode.core.connector.Failures;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.UnknownOptions;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Table;
import java.time.Duration;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.options.ConfigOption;
import org.apache.paimon.options.Options;
import org.jspecify.annotations.Nullable;

/** What the connector knows about Paimon's table options. */
public final class TableOptions {
  private static final Map<String, ConfigOption<?>> KNOWN = known();

  /** Options under which a smaller value, or any where there was none, deletes more. */
  private static final Pattern RETENTION =
      Pattern.compile(
          "(snapshot|changelog)\\.(num-retained\\.(min|max)|time-retained)|(partition|consumer)\\.expiration-time|record-level\\.expire-time|tag\\.(num-retained-max|default-time-retained)");

  /** Options that decide which rows an expiry takes, each with the option that turns it on. */
  private static final Map<String, String> EXPIRY_INPUTS =
      Map.of(
          "record-level.time-field",
          "record-level.expire-time",
          "partition.timestamp-pattern",
          "partition.expiration-time",
          "partition.timestamp-formatter",
          "partition.expiration-time",
          "partition.expiration-strategy",
          "partition.expiration-time");

  private static final Pattern MERGING =
      Pattern.compile(
          "fields\\.(.+)\\.(aggregate-function|sequence-group|ignore-retract|distinct|nested-key|list-agg-delimiter)");

  private TableOptions() {}

  private static Map<String, ConfigOption<?>> known() {
    Map<String, ConfigOption<?>> options = new HashMap<>();
    for (ConfigOption<?> option : CoreOptions.getOptions()) {
      options.put(option.key(), option);
      option.fallbackKeys().forEach(former -> options.putIfAbsent(former.getKey(), option));
    }
    return options;
  }

  /** Paimon stores any key and any text, and finds a bad value only when a job reads it. */
  public static Optional<Problem> check(ObjectId table, String key, String value) {
    Member member = Member.property(key);
    if (!KNOWN.containsKey(key)) {
      return UnknownOptions.check("Paimon", table, key, KNOWN.keySet());
    }
    try {
      value(key, value);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(
          Problem.error(
              "bad-value",
              table,
              member,
              "Paimon cannot use \""
                  + value
                  + "\" as "
                  + key
                  + ": "
                  + Failures.line(requireNonNullElse(e.getCause(), e)),
              "Correct the value."));
    }
  }

  private static @Nullable Object value(String key, @Nullable String text) {
    return Options.fromMap(text == null ? Map.of() : Map.of(key, text))
        .get(requireNonNull(KNOWN.get(key)));
  }

  /** Paimon links against Hadoop as soon as it so much as checks a table that uses ORC. */
  public static void loadFormats(Settings settings) {
    settings
        .members()
        .forEach(
            (member, value) -> {
              if (member.key().contains("format")
                  && value.toLowerCase(Locale.ROOT).contains("orc")) {
                AddOn.HADOOP.loadFor(TableOptions.class);
              }
            });
  }

  /** Returns whether an option steers an expiry that is on both before and after the change. */
  public static boolean steersExpiry(String key, Table before, Table after) {
    String expiry = EXPIRY_INPUTS.get(key);
    return expiry != null
        && before.settings().properties().containsKey(expiry)
        && after.settings().properties().containsKey(expiry);
  }

  /** Returns whether an option decides how rows that are written already are parsed or merged. */
  public static boolean rereadsRows(String key, Table before, Table after) {
    Matcher field = MERGING.matcher(key);
    if (field.matches()) {
      return Tables.names(field.group(1)).stream()
          .map(name -> ColumnPath.ROOT.child(name))
          .allMatch(
              column -> before.column(column).isPresent() && after.column(column).isPresent());
    }
    String format = requireNonNullElse(before.settings().format(), "");
    return key.equals("fields.default-aggregate-function")
        || (format.matches("csv|json|text") && key.startsWith(format + "."));
  }

  public static boolean isRetention(String key) {
    return RETENTION.matcher(key).matches();
  }

  /** Returns whether a change of an option lets Paimon delete more. Null is its default. */
  public static boolean keepsLess(String key, @Nullable String before, @Nullable String after) {
    try {
      return isRetention(key) && amount(value(key, after)) < amount(value(key, before));
    } catch (IllegalArgumentException unreadableBefore) {
      return true;
    }
  }

  private static long amount(@Nullable Object value) {
    if (value instanceof Duration time) {
      return time.toMillis();
    }
    return value instanceof Number count ? count.longValue() : Long.MAX_VALUE;
  }
}
