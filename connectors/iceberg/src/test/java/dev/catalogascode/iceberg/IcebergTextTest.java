package dev.catalogascode.iceberg;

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
  private static final String TABLE = "table: <id>\ncolumns:\n  id: integer\n";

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
        new Place<>(
            "schema name",
            "schema: \"`<id><name>`\"",
            (engine, id) ->
                after(id, schemas(engine).listNamespaces().stream().map(name -> name.level(0)))),
        new Place<>(
            "schema comment",
            "schema: <id>\ncomment: \"<text>\"",
            (engine, id) ->
                List.of(schemas(engine).loadNamespaceMetadata(Namespace.of(id)).get("comment"))),
        new Place<>(
            "table name",
            "table: \"`<id><name>`\"\ncolumns: {id: integer}",
            (engine, id) ->
                after(id, engine.catalog().listTables(SCHEMA).stream().map(TableIdentifier::name))),
        new Place<>(
            "table comment",
            TABLE + "comment: \"<text>\"",
            (engine, id) -> List.of(table(engine, id).properties().get("comment"))),
        new Place<>(
            "property key",
            TABLE + "properties: {\"k.<key>\": v}",
            (engine, id) -> after("k.", table(engine, id).properties().keySet().stream())),
        new Place<>(
            "property value",
            TABLE + "properties: {k: \"<text>\"}",
            (engine, id) -> List.of(table(engine, id).properties().get("k"))),
        new Place<>(
            "column name",
            TABLE + "  \"<key>\": integer",
            (engine, id) -> List.of(last(engine, id).name())),
        new Place<>(
            "column comment",
            TABLE + "  c: \"integer comment '<string>'\"",
            (engine, id) -> List.of(last(engine, id).doc())),
        new Place<>(
            "default",
            TABLE + "  c: \"string default '<string>'\"\nproperties: {format-version: 3}",
            (engine, id) -> List.of(last(engine, id).writeDefault().toString())),
        new Place<>(
            "view name",
            "view: \"`<id><name>`\"\nsql: SELECT 1 AS one",
            (engine, id) ->
                after(id, views(engine).listViews(SCHEMA).stream().map(TableIdentifier::name))),
        new Place<>(
            "view comment",
            "view: <id>\nsql: SELECT 1 AS one\ncomment: \"<text>\"",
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
