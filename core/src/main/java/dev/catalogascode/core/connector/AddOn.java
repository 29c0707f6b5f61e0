package dev.catalogascode.core.connector;

import java.util.Locale;

/**
 * Large libraries that only some catalogs need. A connector asks for one just before it first uses
 * it, so that other projects neither fetch nor load it.
 */
public enum AddOn {
  /** Hadoop's client, with HDFS. */
  HADOOP,
  /** The Hive metastore's client. It needs {@link #HADOOP}. */
  METASTORE,
  /** The AWS clients, with Iceberg's and Hadoop's bindings to them. */
  S3;

  /** A connector's class loader. */
  public interface Loader {
    /** Appends an add-on's jars, unless it has them. */
    void add(String name);
  }

  /** Makes the add-on's classes visible to a connector. On a plain class path they already are. */
  public void loadFor(Class<?> connector) {
    if (connector.getClassLoader() instanceof Loader loader) {
      loader.add(name().toLowerCase(Locale.ROOT));
    }
  }
}
