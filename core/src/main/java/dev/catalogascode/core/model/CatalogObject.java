package dev.catalogascode.core.model;

/** Something that lives in a catalog. */
public sealed interface CatalogObject permits Schema, Table, View, Fileset, Governed {
  ObjectName name();

  ObjectId id();

  Settings settings();

  CatalogObject withName(ObjectName newName);

  CatalogObject withSettings(Settings newSettings);
}
