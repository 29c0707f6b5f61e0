package dev.catalogascode.core.model;

import java.util.List;
import java.util.stream.Stream;

/**
 * One value of one tag, on an object or on one of its columns.
 *
 * @param value empty for none
 * @param column the root for the object itself
 */
public record TagUse(String tag, String value, ColumnPath column) {
  public static TagUse of(Member member) {
    List<String> path = member.path();
    return new TagUse(path.get(0), path.get(1), new ColumnPath(path.subList(2, path.size())));
  }

  public Member member() {
    return new Member(
        Member.Kind.TAG, Stream.concat(Stream.of(tag, value), column.parts().stream()).toList());
  }

  public TagUse on(ColumnPath other) {
    return new TagUse(tag, value, other);
  }

  /** Returns the tag with its value, as files write it. */
  public String label() {
    return value.isEmpty() ? tag : tag + "=" + value;
  }

  @Override
  public String toString() {
    return label() + (column.isRoot() ? "" : " on column " + column);
  }
}
