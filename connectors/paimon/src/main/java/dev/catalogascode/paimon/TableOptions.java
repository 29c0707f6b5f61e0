package dev.catalogascode.paimon;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.connector.Failures;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.paimon.CoreOptions;
import org.apache.paimon.options.ConfigOption;
import org.jspecify.annotations.Nullable;

/** What the connector knows about Paimon's table options. */
final class TableOptions {
  private static final Map<String, ConfigOption<?>> KNOWN = known();

  /** Options under which a smaller value, or any where there was none, deletes more. */
  private static final Pattern RETENTION =
      Pattern.compile(
          "(snapshot|changelog)\\.(num-retained\\.(min|max)|time-retained)|(partition|consumer)\\.expiration-time|record-level\\.expire-time|tag\\.(num-retained-max|default-time-retained)");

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
  static Optional<Problem> check(ObjectId table, String key, String value) {
    Member member = Member.property(key);
    if (!KNOWN.containsKey(key)) {
      return Suggestions.closest(key, KNOWN.keySet())
          .filter(meant -> key.length() > 4)
          .map(
              meant ->
                  Problem.warning(
                      "unknown-option",
                      table,
                      member,
                      "Paimon has no option " + key + ", and would store it to no effect",
                      "Did you mean \"" + meant + "\"?"));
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
    return org.apache.paimon.options.Options.fromMap(text == null ? Map.of() : Map.of(key, text))
        .get(requireNonNull(KNOWN.get(key)));
  }

  static boolean isRetention(String key) {
    return RETENTION.matcher(key).matches();
  }

  /** Returns whether a change of an option lets Paimon delete more. Null is its default. */
  static boolean keepsLess(String key, @Nullable String before, @Nullable String after) {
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
