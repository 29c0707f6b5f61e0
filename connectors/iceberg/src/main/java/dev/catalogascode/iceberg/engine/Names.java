package dev.catalogascode.iceberg.engine;

import dev.catalogascode.core.model.ObjectName;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;

/** The model's names as Iceberg's. */
public final class Names {
  private Names() {}

  public static Namespace namespace(ObjectName schema) {
    return Namespace.of(schema.withinCatalog().toArray(String[]::new));
  }

  public static TableIdentifier identifier(ObjectName table) {
    return TableIdentifier.of(namespace(table.parent()), table.last());
  }
}
