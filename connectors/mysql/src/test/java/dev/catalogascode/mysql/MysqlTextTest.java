package dev.catalogascode.mysql;

import dev.catalogascode.testkit.CommonPlace;
import dev.catalogascode.testkit.TextKit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

class MysqlTextTest extends TextKit<MysqlEngine> {
  private static final String OF_TABLE = " WHERE table_schema = 'kit_a' AND table_name = '%s'";

  @Override
  protected MysqlEngine start(Path folder) {
    return new MysqlEngine();
  }

  @Override
  protected List<Place<MysqlEngine>> places() {
    List<Place<MysqlEngine>> places = new ArrayList<>(names());
    places.addAll(values());
    try (MysqlEngine engine = new MysqlEngine()) {
      // MySQL's schemas have no comments, and a scenario shows the refusal.
      if (engine.isMariadb()) {
        places.add(
            CommonPlace.SCHEMA_COMMENT.readBy(
                ask("schema_comment FROM information_schema.schemata WHERE schema_name = '%s'")));
      }
    }
    return places;
  }

  private static List<Place<MysqlEngine>> names() {
    BiFunction<MysqlEngine, String, List<String>> objects =
        (engine, id) -> after(id, column(engine, "SHOW TABLES FROM kit_a").stream());
    return List.of(
        CommonPlace.SCHEMA_NAME.readBy(
            (engine, id) -> after(id, column(engine, "SHOW DATABASES").stream())),
        CommonPlace.TABLE_NAME.readBy(objects),
        CommonPlace.VIEW_NAME.readBy(objects),
        new Place<>(
            "column name",
            TABLE + "  \"<key>\": integer\nindexes:\n  i: \"index(id, `<name>`)\"",
            ask(
                "column_name FROM information_schema.columns"
                    + OF_TABLE
                    + " AND column_name <> 'id'")),
        new Place<>(
            "view column name",
            "view: <id>\nsql: SELECT 1\ncolumns:\n  \"<key>\": integer",
            ask("column_name FROM information_schema.columns" + OF_TABLE)),
        new Place<>(
            "partition name",
            TABLE + "partitioning: list(id)\npartitions:\n  \"<key>\": values (1)",
            ask("partition_name FROM information_schema.partitions" + OF_TABLE)),
        new Place<>(
            "index name",
            TABLE + "indexes:\n  \"<key>\": index(id)",
            ask("index_name FROM information_schema.statistics" + OF_TABLE)),
        new Place<>(
            "constraint name",
            TABLE + "constraints:\n  \"<id><key>\": check (id > 0)",
            (engine, id) ->
                after(
                    id,
                    ask("constraint_name FROM information_schema.table_constraints" + OF_TABLE)
                        .apply(engine, id)
                        .stream())));
  }

  private static List<Place<MysqlEngine>> values() {
    String partitioned =
        "  c: varchar(99) collate utf8mb4_bin\npartitioning: list(c)\npartitions:\n";
    return List.of(
        CommonPlace.TABLE_COMMENT.readBy(
            ask("table_comment FROM information_schema.tables" + OF_TABLE)),
        CommonPlace.COLUMN_COMMENT.readBy(
            ask(
                "column_comment FROM information_schema.columns"
                    + OF_TABLE
                    + " AND column_name = 'c'")),
        new Place<>(
            "index comment",
            TABLE + "indexes:\n  i: \"index(id) comment '<string>'\"",
            ask("index_comment FROM information_schema.statistics" + OF_TABLE)),
        new Place<>(
            "default", TABLE + "  c: \"varchar(99) default '<string>'\"", newRow("DEFAULT")),
        new Place<>(
            "long default", TABLE + "  c: \"string default '<string>'\"", newRow("DEFAULT")),
        new Place<>(
            "latin1 default",
            TABLE + "  c: \"varchar(99) collate latin1_bin default '<string>'\"",
            newRow("DEFAULT")),
        new Place<>(
            "utf8mb3 enum value",
            TABLE + "  c: \"enum('<string>') collate utf8mb3_bin\"",
            newRow("1")),
        new Place<>("enum value", TABLE + "  c: \"enum('<string>')\"", newRow("1")),
        new Place<>(
            "partition comment",
            TABLE + partitioned + "  p: \"values ('a') comment '<string>'\"",
            ask("partition_comment FROM information_schema.partitions" + OF_TABLE)),
        new Place<>(
            "partition value",
            TABLE + partitioned + "  p: \"values ('<string>')\"",
            (engine, id) ->
                // The server prints the value as SQL, and is asked to read that.
                column(
                    engine,
                    "SELECT "
                        + ask("partition_description FROM information_schema.partitions" + OF_TABLE)
                            .apply(engine, id)
                            .get(0))));
  }

  @Override
  protected int shortTexts() {
    return 2;
  }

  @Override
  protected boolean changes(String place) {
    return !place.equals("partition value") && !place.equals("partition name");
  }

  private static BiFunction<MysqlEngine, String, List<String>> ask(String query) {
    return (engine, id) -> column(engine, "SELECT " + query.formatted(id));
  }

  /** A row shows what the server holds, where its dictionary shows only an escaped form. */
  private static BiFunction<MysqlEngine, String, List<String>> newRow(String value) {
    return (engine, id) -> {
      engine.execute("INSERT INTO kit_a." + id + " (c) VALUES (" + value + ")");
      List<String> held = column(engine, "SELECT c FROM kit_a." + id);
      engine.execute("DELETE FROM kit_a." + id);
      return held;
    };
  }

  private static List<String> column(MysqlEngine engine, String sql) {
    return engine.query(sql).stream().map(row -> row.values().iterator().next()).toList();
  }
}
