package dev.catalogascode.gravitino.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Member;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The items of an update request. */
public final class Updates {
  private Updates() {}

  public static ObjectNode of(String type) {
    return Json.object("@type", type);
  }

  public static ObjectNode rename(String newName) {
    return of("rename").put("newName", newName);
  }

  /** An empty comment removes one. A null would fail. */
  static ObjectNode comment(@Nullable String comment) {
    return of("updateComment").put("newComment", Objects.requireNonNullElse(comment, ""));
  }

  public static ObjectNode property(String key, @Nullable String value) {
    return Json.optional(
        of(value == null ? "removeProperty" : "setProperty").put("property", key), "value", value);
  }

  /** Takes a comment or a property. */
  public static ObjectNode setting(Change.SetSetting change) {
    return change.member().equals(Member.COMMENT)
        ? comment(change.after())
        : property(change.member().name(), change.after());
  }

  public static ObjectNode column(String type, ColumnPath path) {
    return of(type).set("fieldName", Json.tree(path.parts()));
  }

  public static JsonNode position(@Nullable String after) {
    return after == null ? Json.tree("first") : Json.object("after", after);
  }
}
