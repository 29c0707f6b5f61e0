package dev.catalogascode.iceberg;

import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.testkit.ConnectorKit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Draws an Iceberg table, then edits it at random. */
final class RandomTables {
  private static final Map<String, String> SAMPLES =
      new TreeMap<>(
          Map.of(
              "integer",
              "1",
              "long",
              "2",
              "float",
              "1.5",
              "double",
              "2.5",
              "string",
              "text",
              "boolean",
              "true",
              "decimal(9,2)",
              "1.25",
              "decimal(12,2)",
              "3.50",
              "date",
              "2026-01-31",
              "timestamp_tz",
              "2026-01-31T10:00Z"));
  private static final Map<String, String> WIDER =
      Map.of("integer", "long", "float", "double", "decimal(9,2)", "decimal(12,2)");
  private static final List<String> CONTAINERS =
      List.of("struct<%s>", "list<struct<%s>>", "map<string,struct<%s>>");

  private record Field(
      String name, String type, List<Field> children, boolean required, String extra) {
    @Override
    public String toString() {
      return name + " " + line();
    }

    String line() {
      return type.formatted(Spelling.list(children)) + (required ? " not null" : "") + extra;
    }
  }

  private final Random random;
  private int names;

  RandomTables(Random random) {
    this.random = random;
  }

  ConnectorKit.Pair pair() {
    List<Field> before = fields(0);
    int version = 1 + random.nextInt(3);
    Map<String, String> row = new HashMap<>(Map.of("id", "7"));
    before.stream()
        .filter(field -> field.children().isEmpty())
        .forEach(field -> row.put(field.name(), SAMPLES.get(field.type())));
    return new ConnectorKit.Pair(
        "tables.yaml",
        table(before, version),
        table(edited(before, 0), chance(4) ? Math.min(3, version + 1) : version),
        row);
  }

  private List<Field> fields(int depth) {
    return Stream.generate(() -> field(depth, true))
        .limit(1 + random.nextInt(depth == 0 ? 6 : 3))
        .toList();
  }

  private Field field(int depth, boolean mayBeRequired) {
    String name = "c" + names++;
    return depth < 2 && chance(4)
        ? new Field(name, pick(CONTAINERS), fields(depth + 1), false, comment())
        : new Field(
            name,
            pick(List.copyOf(SAMPLES.keySet())),
            List.of(),
            mayBeRequired && chance(4),
            comment());
  }

  private List<Field> edited(List<Field> fields, int depth) {
    List<Field> edited = new ArrayList<>();
    for (Field field : fields) {
      if (!edited.isEmpty() && chance(6)) {
        continue;
      }
      String type = chance(2) ? WIDER.getOrDefault(field.type(), field.type()) : field.type();
      boolean renamed = chance(4);
      edited.add(
          new Field(
              renamed ? "r" + names++ : field.name(),
              field.children().isEmpty() && chance(40) ? "string" : type,
              field.children().isEmpty() ? List.of() : edited(field.children(), depth + 1),
              field.required() ? !chance(3) : chance(60),
              comment() + (renamed ? " was " + field.name() : "")));
    }
    while (chance(2)) {
      edited.add(random.nextInt(edited.size() + 1), field(depth, chance(10)));
    }
    if (chance(3)) {
      Collections.shuffle(edited, random);
    }
    return edited;
  }

  private String table(List<Field> columns, int version) {
    StringBuilder yaml = new StringBuilder("table: t\ncolumns:\n  id: long not null\n");
    columns.forEach(column -> yaml.append("  " + column.name() + ": " + column.line() + "\n"));
    String partitioning = Spelling.list(terms(columns));
    String order =
        Spelling.list(
            terms(columns).stream()
                .map(term -> term + pick(List.of("", " desc", " nulls last")))
                .toList());
    yaml.append(partitioning.isEmpty() ? "" : "partitioning: " + partitioning + "\n")
        .append(order.isEmpty() ? "" : "sortOrders: " + order + "\n")
        .append(
            pick(
                List.of(
                    "", "distribution: hash\n", "distribution: range\n", "distribution: none\n")))
        .append(pick(List.of("", "comment: One\n", "comment: Two\n")))
        .append(chance(3) ? "primaryKey: id\n" : "")
        .append("properties:\n  format-version: " + version + "\n")
        .append(pick(List.of("", "  tier: gold\n", "  write.parquet.compression-codec: gzip\n")));
    return yaml.toString();
  }

  private List<String> terms(List<Field> columns) {
    List<String> terms =
        new ArrayList<>(
            chance(3) ? List.of(pick(List.of("id", "bucket(4, id)", "bucket(8, id)"))) : List.of());
    for (Field column : columns) {
      if (column.children().isEmpty() && chance(4)) {
        List<String> forms =
            switch (column.type()) {
              case "date", "timestamp_tz" -> List.of("%s", "day(%s)", "month(%s)", "year(%s)");
              case "float", "double", "boolean" -> List.of("%s");
              default -> List.of("%s", "bucket(4, %s)", "truncate(2, %s)");
            };
        terms.add(pick(forms).formatted(column.name()));
      }
    }
    Collections.shuffle(terms, random);
    return terms;
  }

  private String comment() {
    return pick(List.of("", "", " comment 'one'", " comment 'it''s two'"));
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
