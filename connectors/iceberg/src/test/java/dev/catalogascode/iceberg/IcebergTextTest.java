package dev.catalogascode.iceberg;

import dev.catalogascode.testkit.CommonPlace;
import dev.catalogascode.testkit.TextKit;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.SupportsNamespaces;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.catalog.ViewCatalog;
import org.apache.iceberg.types.Types.NestedField;

class IcebergTextTest extends TextKit<IcebergEngine> {
  private static final Namespace SCHEMA = Namespace.of("kit_a");

  @Override
  protected IcebergEngine start(Path folder) {
    return new IcebergEngine(folder);
  }

  @Override
  protected int shortTexts() {
    return 3;
  }

  @Override
  protected List<Place<IcebergEngine>> places() {
    return List.of(
        CommonPlace.SCHEMA_NAME.readBy(
            (engine, id) ->
                after(id, schemas(engine).listNamespaces().stream().map(name -> name.level(0)))),
        CommonPlace.SCHEMA_COMMENT.readBy(
            (engine, id) ->
                List.of(schemas(engine).loadNamespaceMetadata(Namespace.of(id)).get("comment"))),
        CommonPlace.TABLE_NAME.readBy(
            (engine, id) ->
                after(id, engine.catalog().listTables(SCHEMA).stream().map(TableIdentifier::name))),
        CommonPlace.TABLE_COMMENT.readBy(
            (engine, id) -> List.of(table(engine, id).properties().get("comment"))),
        CommonPlace.PROPERTY_KEY.readBy(
            (engine, id) -> after("k.", table(engine, id).properties().keySet().stream())),
        CommonPlace.PROPERTY_VALUE.readBy(
            (engine, id) -> List.of(table(engine, id).properties().get("k"))),
        CommonPlace.COLUMN_NAME.readBy((engine, id) -> List.of(last(engine, id).name())),
        CommonPlace.COLUMN_COMMENT.readBy((engine, id) -> List.of(last(engine, id).doc())),
        new Place<>(
            "default",
            TABLE + "  c: \"string default '<string>'\"\nproperties: {format-version: 3}",
            (engine, id) -> List.of(last(engine, id).writeDefault().toString())),
        CommonPlace.VIEW_NAME.readBy(
            (engine, id) ->
                after(id, views(engine).listViews(SCHEMA).stream().map(TableIdentifier::name))),
        CommonPlace.VIEW_COMMENT.readBy(
            (engine, id) ->
                List.of(
                    views(engine)
                        .loadView(TableIdentifier.of(SCHEMA, id))
                        .properties()
                        .get("comment"))));
  }

  private static SupportsNamespaces schemas(IcebergEngine engine) {
    return (SupportsNamespaces) engine.catalog();
  }

  private static ViewCatalog views(IcebergEngine engine) {
    return (ViewCatalog) engine.catalog();
  }

  private static Table table(IcebergEngine engine, String id) {
    return engine.load("kit_a." + id);
  }

  private static NestedField last(IcebergEngine engine, String id) {
    return table(engine, id).schema().columns().get(1);
  }
}
