package dev.catalogascode.paimon;

import dev.catalogascode.paimon.client.WithHadoop;
import dev.catalogascode.testkit.Engine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.catalog.Identifier;
import org.apache.paimon.data.GenericArray;
import org.apache.paimon.data.GenericRow;
import org.apache.paimon.data.InternalArray;
import org.apache.paimon.data.InternalRow;
import org.apache.paimon.options.Options;
import org.apache.paimon.reader.RecordReader;
import org.apache.paimon.schema.SchemaChange;
import org.apache.paimon.schema.TableSchema;
import org.apache.paimon.table.BucketMode;
import org.apache.paimon.table.FileStoreTable;
import org.apache.paimon.table.sink.BatchTableCommit;
import org.apache.paimon.table.sink.BatchTableWrite;
import org.apache.paimon.table.sink.BatchWriteBuilder;
import org.apache.paimon.table.source.ReadBuilder;
import org.apache.paimon.types.ArrayType;
import org.apache.paimon.types.DataField;
import org.apache.paimon.types.DataType;
import org.apache.paimon.types.RowType;
import org.apache.paimon.utils.InternalRowUtils;
import org.apache.paimon.utils.TypeUtils;

/** A catalog, as any other Paimon client sees it. */
final class PaimonEngine implements Engine {
  private final Map<String, String> connection;
  private Catalog catalog;

  interface Call<T> {
    T on(Catalog catalog) throws Exception;
  }

  PaimonEngine(Map<String, String> connection) {
    this.connection = connection;
  }

  static PaimonEngine onFiles(Path folder) {
    return new PaimonEngine(Map.of("warehouse", folder.resolve("warehouse").toString()));
  }

  static PaimonEngine onJdbc(Path folder) {
    return new PaimonEngine(
        Map.of(
            "metastore",
            "jdbc",
            "uri",
            "jdbc:sqlite:" + folder.resolve("catalog.db"),
            "jdbc.synchronous",
            "off",
            "warehouse",
            folder.resolve("warehouse").toString()));
  }

  <T> T call(Call<T> call) {
    try {
      if (catalog == null) {
        Options options = Options.fromMap(connection);
        options.set("cache-enabled", "false");
        catalog = CatalogFactory.createCatalog(WithHadoop.context(options.toMap()));
      }
      return call.on(catalog);
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  FileStoreTable load(String table) {
    return call(open -> (FileStoreTable) open.getTable(Identifier.fromString(table)));
  }

  @Override
  public String catalogSettings() {
    return connection.entrySet().stream()
        .map(entry -> "  " + entry.getKey() + ": '" + entry.getValue() + "'\n")
        .collect(Collectors.joining("", "provider: paimon\nconnection:\n", ""));
  }

  /** Takes values as Paimon casts them from text, with a struct as {@code {1, a}}. */
  @Override
  public void insert(String name, Map<String, String> row) {
    FileStoreTable table = load(name);
    GenericRow record =
        GenericRow.of(
            table.rowType().getFields().stream()
                .map(field -> value(row.get(field.name()), field.type()))
                .toArray());
    BatchWriteBuilder builder = table.newBatchWriteBuilder();
    call(
        open -> {
          try (BatchTableWrite write = builder.newWrite();
              BatchTableCommit commit = builder.newCommit()) {
            if (table.bucketMode() == BucketMode.HASH_DYNAMIC) {
              write.write(record, 0);
            } else {
              write.write(record);
            }
            commit.commit(write.prepareCommit());
          }
          return table;
        });
  }

  private static Object value(String text, DataType type) {
    if (text == null) {
      return null;
    } else if (type instanceof ArrayType array) {
      return new GenericArray(
          new Object[] {value(text.substring(1, text.length() - 1), array.getElementType())});
    } else if (type instanceof RowType struct) {
      String[] parts = text.substring(1, text.length() - 1).split(", ", -1);
      return GenericRow.of(
          IntStream.range(0, parts.length)
              .mapToObj(i -> value(parts[i], struct.getTypeAt(i)))
              .toArray());
    }
    return TypeUtils.castFromString(text, type);
  }

  @Override
  public List<Map<String, String>> rows(String name) {
    FileStoreTable table = load(name);
    ReadBuilder builder = table.newReadBuilder();
    List<Map<String, String>> rows = new ArrayList<>();
    return call(
        open -> {
          try (RecordReader<InternalRow> reader =
              builder.newRead().createReader(builder.newScan().plan())) {
            reader.forEachRemaining(row -> rows.add(print(row, table.rowType())));
          }
          return rows;
        });
  }

  private static Map<String, String> print(InternalRow row, RowType type) {
    Map<String, String> cells = new LinkedHashMap<>();
    for (DataField field : type.getFields()) {
      cells.put(
          field.name(), text(InternalRowUtils.get(row, cells.size(), field.type()), field.type()));
    }
    return cells;
  }

  private static String text(Object value, DataType type) {
    if (value instanceof InternalRow row && type instanceof RowType struct) {
      return print(row, struct).toString();
    } else if (value instanceof InternalArray array && type instanceof ArrayType list) {
      return IntStream.range(0, array.size())
          .mapToObj(
              i ->
                  text(
                      InternalRowUtils.get(array, i, list.getElementType()), list.getElementType()))
          .toList()
          .toString();
    }
    return String.valueOf(value);
  }

  @Override
  public String describe(String name) {
    Identifier id = Identifier.fromString(name);
    return call(
        open -> {
          if (!open.listDatabases().contains(id.getDatabaseName())) {
            return ABSENT;
          } else if (open.listViews(id.getDatabaseName()).contains(id.getObjectName())) {
            return open.getView(id).rowType()
                + "\n"
                + open.getView(id).query()
                + "\n"
                + open.getView(id).comment();
          }
          return open.listTables(id.getDatabaseName()).contains(id.getObjectName())
              ? shape(name) + "\nschema " + load(name).schema().id()
              : ABSENT;
        });
  }

  @Override
  public String shape(String name) {
    TableSchema schema = load(name).schema();
    Map<String, String> options = new TreeMap<>(schema.options());
    options.remove("path");
    return schema.fields().stream().map(DataField::asSQLString).collect(Collectors.joining("\n"))
        + "\nkey "
        + schema.primaryKeys()
        + "\npartitions "
        + schema.partitionKeys()
        + "\n"
        + options
        + "\ncomment "
        + schema.comment();
  }

  /** Takes {@code set TABLE KEY VALUE} and {@code rename TABLE COLUMN NAME}. */
  @Override
  public void run(String script) {
    script
        .strip()
        .lines()
        .map(line -> line.split(" ", 4))
        .forEach(
            words ->
                call(
                    open -> {
                      open.alterTable(
                          Identifier.fromString(words[1]),
                          words[0].equals("rename")
                              ? SchemaChange.renameColumn(words[2].split("\\."), words[3])
                              : SchemaChange.setOption(words[2], words[3]),
                          false);
                      return words;
                    }));
  }

  @Override
  public void close() {
    if (catalog != null) {
      call(
          open -> {
            open.close();
            return open;
          });
    }
  }
}
