package dev.catalogascode.paimon;

import dev.catalogascode.testkit.ConnectorKit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws a Paimon table, and a change to it. */
final class RandomTables {
  private static final List<Kind> KINDS =
      List.of(
          new Kind("integer", "long", "7"),
          new Kind("long", "short", "7"),
          new Kind("float", "double", "1.5"),
          new Kind("varchar(5)", "string", "abc"),
          new Kind("decimal(6,2)", "decimal(9,3)", "12.5"),
          new Kind("timestamp(3)", "timestamp", "2026-01-31 10:00:00"),
          new Kind("date", "list<date>", "2026-01-31"),
          new Kind("list<integer not null>", "list<long>", "[1]"),
          new Kind(
              "struct<a integer, b string>",
              "struct<n date, a long comment 'A', c string was b>",
              "{1, x}"),
          new Kind(
              "list<struct<a integer, b string>>",
              "list<struct<a dropped, b string, n boolean>>",
              "[{1, x}]"));
  private static final List<String> COMMENTS =
      List.of("", "", " comment 'it''s'", " comment 'a\\b; é'");

  private record Kind(String type, String other, String value) {}

  private final Random random;

  RandomTables(Random random) {
    this.random = random;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  ConnectorKit.Pair pair() {
    Map<String, String> row = new LinkedHashMap<>(Map.of("id", "1", "dt", "x"));
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      Kind kind = any(KINDS);
      boolean required = random.nextInt(4) == 0;
      before.add(
          "c"
              + i
              + ": "
              + kind.type()
              + (required ? " not null" : "")
              + defaultOf(kind)
              + any(COMMENTS));
      row.put("c" + i, kind.value());
      int change = random.nextInt(9);
      String type = random.nextInt(3) == 0 ? kind.other() : kind.type() + defaultOf(kind);
      after.add(
          change == 0
              ? "c" + i + ": dropped"
              : (change < 3 ? "r" : "c")
                  + i
                  + ": "
                  + type
                  + (required && random.nextBoolean() ? " not null" : "")
                  + any(COMMENTS)
                  + (change < 3 ? " was c" + i : ""));
    }
    Kind added = any(KINDS);
    after.add(random.nextInt(after.size()), "added: " + added.type());
    Collections.swap(after, random.nextInt(after.size()), random.nextInt(after.size()));
    String layout =
        any(
            List.of(
                "",
                "partitioning: dt\n",
                "primaryKey: id\n",
                "primaryKey: id, dt\npartitioning: dt\ndistribution: hash into N\n",
                "distribution: hash(id) into N\n"));
    return new ConnectorKit.Pair("tables.yaml", table(before, layout), table(after, layout), row);
  }

  private String defaultOf(Kind kind) {
    return kind.type().contains("<") || random.nextInt(4) > 0
        ? ""
        : " default '" + kind.value() + "'";
  }

  private String table(List<String> columns, String layout) {
    return "table: t\ncolumns:\n  id: long"
        + any(COMMENTS)
        + "\n"
        + String.join("\n", columns).indent(2)
        + "  dt: string\n"
        + layout.replace("N", any(List.of("2", "2", "4")))
        + any(List.of("", "comment: One\n", "comment: \"two\\nlines\"\n"))
        + any(List.of("", "format: orc\n", "format: avro\n"))
        + any(
            List.of(
                "",
                "properties: {team: a}\n",
                "properties: {team: b, write-buffer-size: 64 mb}\n"));
  }
}
