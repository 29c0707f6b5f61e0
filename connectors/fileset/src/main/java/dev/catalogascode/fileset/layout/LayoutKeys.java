package dev.catalogascode.fileset.layout;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The keys of a layout. It notes which were asked for, so that any other can be refused. */
final class LayoutKeys {
  private final Map<String, String> keys;
  private final Set<String> asked = new TreeSet<>();

  LayoutKeys(Map<String, String> keys) {
    this.keys = keys;
  }

  Optional<String> find(String key) {
    asked.add(key);
    return Optional.ofNullable(keys.get(key));
  }

  String need(String key, String example) {
    return find(key)
        .orElseThrow(
            () ->
                bad(
                    key.equals("scheme") ? "attributes" : "scheme",
                    "the layout needs " + key,
                    Suggestions.closest(
                            key,
                            keys.keySet().stream().filter(other -> !asked.contains(other)).toList())
                        .map(slip -> "Is \"" + slip + "\" meant to be that?")
                        .orElse("Add it, such as  " + key + ": " + example)));
  }

  String choice(String key, List<String> choices) {
    String value = find(key).orElse(choices.get(0));
    if (!choices.contains(value)) {
      throw bad(
          key,
          key + " cannot be \"" + value + "\"",
          "Use one of: " + String.join(", ", choices) + ".");
    }
    return value;
  }

  void refuseTheRest() {
    for (String key : keys.keySet()) {
      if (!asked.contains(key)) {
        throw bad(
            key,
            "the scheme " + keys.get("scheme") + " has no option \"" + key + "\"",
            Suggestions.didYouMean(key, asked, "It takes: " + String.join(", ", asked) + "."));
      }
    }
  }

  static Refusal bad(String key, String message, String fix) {
    return new Refusal("bad-layout", Member.property(Fileset.LAYOUT_PREFIX + key), message, fix);
  }
}
