package dev.catalogascode.hive;

import dev.catalogascode.testkit.ConnectorKit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Draws a Hive table, and a change to it that is more often safe than not. */
final class RandomTables {
  private static final List<String> FORMATS =
      List.of("textfile", "orc", "parquet", "sequencefile", "avro", "acid");
  private static final List<Kind> KINDS =
      List.of(
          new Kind("integer", "long", "7"),
          new Kind("float", "double", "1.5"),
          new Kind("varchar(5)", "string", "abc"),
          new Kind("decimal(6,2)", "decimal(5,1)", "12.5"),
          new Kind("date", "string", "2026-01-31"),
          new Kind("boolean", "string", "true"),
          new Kind("struct<a integer>", "struct<a integer, b string>", "named_struct('a', 1)"));
  private static final List<String> COMMENTS =
      List.of("", "", " comment 'it''s'", " comment 'a\\b; é $${x}'");

  private record Kind(String type, String wider, String value) {}

  private final Random random;

  RandomTables(Random random) {
    this.random = random;
  }

  private <T> T any(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  ConnectorKit.Pair pair() {
    String format = any(FORMATS);
    boolean partitioned = random.nextInt(3) == 0;
    Map<String, String> row = new LinkedHashMap<>(Map.of("id", "1", "dt", "x"));
    List<String> before = new ArrayList<>();
    List<String> after = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Kind kind = any(KINDS);
      String rule =
          kind.type().contains("<")
              ? ""
              : any(
                  List.of(
                      "",
                      "",
                      " not null",
                      format.equals("acid") ? " not null default '" + kind.value() + "'" : ""));
      before.add("c" + i + ": " + kind.type() + rule + any(COMMENTS));
      row.put("c" + i, kind.value());
      int change = random.nextInt(18);
      String name = change == 0 ? "r" + i : "c" + i;
      after.add(
          change == 1
              ? name + ": dropped"
              : name
                  + ": "
                  + (change == 2 || change == 3 ? kind.wider() : kind.type())
                  + (change == 4 ? "" : rule)
                  + any(COMMENTS)
                  + (change == 0 ? " was c" + i : ""));
    }
    if (random.nextBoolean()) {
      after.add(random.nextInt(5) == 0 ? 1 : after.size(), "added: " + any(KINDS).type());
    }
    String layout =
        (partitioned ? "  dt: string\npartitioning: dt\n" : "")
            + (format.equals("acid") ? "format: orc\n" : "format: " + format + "\n")
            + any(List.of("", "", "distribution: hash(id) into 2\nsortOrders: id desc\n"))
                .replace(format.equals("acid") ? "sortOrders: id desc\n" : "#", "");
    return new ConnectorKit.Pair(
        "tables.yaml", table(before, layout, format), table(after, layout, format), row);
  }

  private String table(List<String> columns, String layout, String format) {
    return "table: t\ncolumns:\n  id: long"
        + any(COMMENTS)
        + "\n"
        + String.join("\n", columns).indent(2)
        + layout
        + any(List.of("", "comment: One\n", "comment: \"two\\nlines\"\n"))
        + any(List.of("", "primaryKey: id\n", "primaryKey: (id) rely\n"))
        + any(List.of("", "indexes: {id_uk: unique(id)}\n"))
        + any(
            List.of(
                "",
                "constraints: {positive: check (id > 0)}\n",
                "constraints: {positive: check (id >= 0) not enforced}\n"))
        + "properties: {"
        + any(List.of("team: a", "team: b, tier: ''"))
        + (format.equals("acid") ? ", transactional: true}\n" : "}\n");
  }
}
