package dev.catalogascode.paimon;

import dev.catalogascode.testkit.TextKit;
import java.nio.file.Path;
import java.util.List;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;
import org.apache.paimon.utils.DefaultValueUtils;

class PaimonTextTest extends TextKit<PaimonEngine> {
  private static final String TABLE = "table: <id>\ncolumns:\n  id: integer\n";

  @Override
  protected PaimonEngine start(Path folder) {
    return PaimonEngine.onJdbc(folder);
  }

  @Override
  protected int shortTexts() {
    return 3;
  }

  @Override
  protected List<Place<PaimonEngine>> places() {
    return List.of(
        new Place<>(
            "schema name",
            "schema: \"`<id><name>`\"",
            (engine, id) -> after(id, engine.call(Catalog::listDatabases).stream())),
        new Place<>(
            "schema comment",
            "schema: <id>\ncomment: \"<text>\"",
            (engine, id) ->
                List.of(engine.call(open -> open.getDatabase(id)).options().get("comment"))),
        new Place<>(
            "table name",
            "table: \"`<id><name>`\"\ncolumns: {id: integer}",
            (engine, id) -> after(id, engine.call(open -> open.listTables("kit_a")).stream())),
        new Place<>(
            "table comment",
            TABLE + "comment: \"<text>\"",
            (engine, id) -> List.of(schema(engine, id).comment())),
        new Place<>(
            "property key",
            TABLE + "properties: {\"k.<key>\": v}",
            (engine, id) -> after("k.", schema(engine, id).options().keySet().stream())),
        new Place<>(
            "property value",
            TABLE + "properties: {k: \"<text>\"}",
            (engine, id) -> List.of(schema(engine, id).options().get("k"))),
        new Place<>(
            "column name",
            TABLE + "  \"<key>\": integer",
            (engine, id) -> List.of(last(engine, id).name())),
        new Place<>(
            "column comment",
            TABLE + "  c: \"integer comment '<string>'\"",
            (engine, id) -> List.of(last(engine, id).description())),
        new Place<>(
            "default",
            TABLE + "  c: \"string default '<string>'\"",
            (engine, id) -> List.of(defaultOf(last(engine, id)))),
        new Place<>(
            "view name",
            "view: \"`<id><name>`\"\nsql: SELECT 1 AS one",
            (engine, id) -> after(id, engine.call(open -> open.listViews("kit_a")).stream())),
        new Place<>(
            "view comment",
            "view: <id>\nsql: SELECT 1 AS one\ncomment: \"<text>\"",
            (engine, id) ->
                engine.call(open -> open.getView(Identifier.create("kit_a", id))).comment().stream()
                    .toList()));
  }

  /** Returns what Paimon's writers put into a row. */
  private static String defaultOf(DataField field) {
    return DefaultValueUtils.convertDefaultValue(field.type(), field.defaultValue()).toString();
  }

  private static TableSchema schema(PaimonEngine engine, String id) {
    return engine.load("kit_a." + id).schema();
  }

  private static DataField last(PaimonEngine engine, String id) {
    return schema(engine, id).fields().get(1);
  }
}
