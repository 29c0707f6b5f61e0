package dev.catalogascode.paimon.inspect;

import dev.catalogascode.core.model.ColumnPath;
import java.util.HashMap;
import java.util.Map;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.MapType;
import org.apache.paimon.types.RowType;

/** The ids of a schema's columns and fields. A list's element and a map's parts have none. */
final class FieldIds {
  private FieldIds() {}

  static Map<ColumnPath, Integer> of(TableSchema schema) {
    Map<ColumnPath, Integer> ids = new HashMap<>();
    add(schema.logicalRowType(), ColumnPath.ROOT, ids);
    return ids;
  }

  private static void add(DataType type, ColumnPath path, Map<ColumnPath, Integer> ids) {
    if (type instanceof RowType row) {
      for (DataField field : row.getFields()) {
        ids.put(path.child(field.name()), field.id());
        add(field.type(), path.child(field.name()), ids);
      }
    } else if (type instanceof ArrayType list) {
      add(list.getElementType(), path.child(ColumnPath.ELEMENT), ids);
    } else if (type instanceof MapType map) {
      add(map.getKeyType(), path.child(ColumnPath.KEY), ids);
      add(map.getValueType(), path.child(ColumnPath.VALUE), ids);
    }
  }
}
