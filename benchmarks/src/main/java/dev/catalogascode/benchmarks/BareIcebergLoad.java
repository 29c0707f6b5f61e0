package dev.catalogascode.benchmarks;

import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.jdbc.JdbcCatalog;

/** The least that any plan has to do: open the catalog and load its tables. */
public final class BareIcebergLoad {
  private BareIcebergLoad() {}

  /** Takes the folder of an embedded catalog. */
  public static void main(String[] arguments) {
    Path home = Path.of(arguments[0]);
    try (JdbcCatalog catalog = new JdbcCatalog(properties -> new ReadOnlyFiles(), null, false)) {
      catalog.initialize(
          home.getFileName().toString(),
          Map.of(
              "uri",
              "jdbc:sqlite:" + home.resolve("catalog.db"),
              "warehouse",
              home.resolve("warehouse").toString()));
      System.out.println(load(catalog, Namespace.empty()) + " columns");
    }
  }

  private static int load(JdbcCatalog catalog, Namespace parent) {
    int columns = 0;
    for (Namespace namespace : catalog.listNamespaces(parent)) {
      for (TableIdentifier table : catalog.listTables(namespace)) {
        columns += catalog.loadTable(table).schema().columns().size();
      }
      columns += load(catalog, namespace);
    }
    return columns;
  }

  private static final class ReadOnlyFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      throw new UnsupportedOperationException("Loading writes nothing");
    }

    @Override
    public void deleteFile(String path) {
      throw new UnsupportedOperationException("Loading deletes nothing");
    }
  }
}
