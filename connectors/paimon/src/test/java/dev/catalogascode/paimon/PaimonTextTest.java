package dev.catalogascode.paimon;

import dev.catalogascode.testkit.CommonPlace;
import dev.catalogascode.testkit.TextKit;
import java.nio.file.Path;
import java.util.List;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.DataField;
import org.apache.paimon.utils.DefaultValueUtils;

class PaimonTextTest extends TextKit<PaimonEngine> {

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
        CommonPlace.SCHEMA_NAME.readBy(
            (engine, id) -> after(id, engine.call(Catalog::listDatabases).stream())),
        CommonPlace.SCHEMA_COMMENT.readBy(
            (engine, id) ->
                List.of(engine.call(open -> open.getDatabase(id)).options().get("comment"))),
        CommonPlace.TABLE_NAME.readBy(
            (engine, id) -> after(id, engine.call(open -> open.listTables("kit_a")).stream())),
        CommonPlace.TABLE_COMMENT.readBy((engine, id) -> List.of(schema(engine, id).comment())),
        CommonPlace.PROPERTY_KEY.readBy(
            (engine, id) -> after("k.", schema(engine, id).options().keySet().stream())),
        CommonPlace.PROPERTY_VALUE.readBy(
            (engine, id) -> List.of(schema(engine, id).options().get("k"))),
        CommonPlace.COLUMN_NAME.readBy((engine, id) -> List.of(last(engine, id).name())),
        CommonPlace.COLUMN_COMMENT.readBy((engine, id) -> List.of(last(engine, id).description())),
        CommonPlace.DEFAULT.readBy((engine, id) -> List.of(defaultOf(last(engine, id)))),
        CommonPlace.VIEW_NAME.readBy(
            (engine, id) -> after(id, engine.call(open -> open.listViews("kit_a")).stream())),
        CommonPlace.VIEW_COMMENT.readBy(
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
