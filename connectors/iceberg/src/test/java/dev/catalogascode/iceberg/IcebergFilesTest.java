package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.ScalarType;
import dev.catalogascode.iceberg.execute.Executor;
import dev.catalogascode.iceberg.inspect.Inspector;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.avro.Avro;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.avro.DataWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What happens to files, and beside other writers. */
class IcebergFilesTest {
  private static final String TABLE = "table: t\ncolumns: {id: long, note: string}\n";

  @TempDir private Path folder;
  private IcebergEngine engine;
  private TestProject project;

  @BeforeEach
  void createTableWithRow() {
    engine = new IcebergEngine(folder.resolve("engine"));
    project = new TestProject(folder.resolve("project"), engine);
    apply(TABLE);
    engine.insert("kit_a.t", Map.of("id", "1", "note", "a"));
  }

  @AfterEach
  void close() {
    engine.close();
  }

  @Test
  void dropKeepsFiles() throws IOException {
    List<Path> files = files(folder.resolve("engine/warehouse"));
    apply("table: t\ndropped: true\n");
    assertThat(files(folder.resolve("engine/warehouse"))).isNotEmpty().isEqualTo(files);
  }

  @Test
  void purgeDeletesFiles() throws IOException {
    apply("table: t\ndropped: purge\n");
    assertThat(files(folder.resolve("engine/warehouse"))).isEmpty();
  }

  @Test
  void planWritesNothing() throws IOException {
    project.define("tables.yaml", TABLE + "comment: Changed\n");
    Map<Path, String> before = contents();
    project.expect(2, "check");
    assertThat(contents()).isEqualTo(before);
  }

  @Test
  void allChangesOfTableAreOneCommit() {
    int commits = operations().current().previousFiles().size();
    apply(
        "table: t\n"
            + "comment: All\n"
            + "columns: {text: string was note, id: long, at: date}\n"
            + "partitioning: month(at)\n"
            + "sortOrders: text\n"
            + "properties: {format-version: 3}\n");
    assertThat(operations().current().previousFiles()).hasSize(commits + 1);
  }

  @Test
  void rowsCommittedBetweenOurReadAndOurCommitSurvive() {
    alterAfter(() -> engine.insert("kit_a.t", Map.of("id", "2", "note", "b")));
    assertThat(engine.rows("kit_a.t"))
        .containsExactlyInAnyOrder(
            Map.of("id", "1", "note", "a", "added", "null"),
            Map.of("id", "2", "note", "b", "added", "null"));
  }

  @Test
  void columnAddedBetweenOurReadAndOurCommitSurvives() {
    Runnable addColumn =
        () ->
            engine
                .load("kit_a.t")
                .updateSchema()
                .addColumn("theirs", Types.LongType.get())
                .commit();
    assertThatThrownBy(() -> alterAfter(addColumn)).hasMessageContaining("changed since the plan");
    assertThat(engine.describe("kit_a.t")).contains("theirs").doesNotContain("added");
  }

  @Test
  void missingMetadataIsAnErrorAndNotAbsence() throws IOException {
    Files.delete(Path.of(operations().current().metadataFileLocation()));
    assertThat(project.expect(1, "apply").all())
        .contains("error[unreadable-object]")
        .doesNotContain("+ table");
  }

  @Test
  void importGoesOnPastAnUnreadableTable() throws IOException {
    apply(TABLE + "---\ntable: u\ncolumns: {id: long}\n");
    Files.delete(Path.of(operations().current().metadataFileLocation()));
    TestProject.Result result =
        new TestProject(folder.resolve("other"), engine).expect(0, "import");
    assertThat(result.out()).contains("u.yaml").doesNotContain("t.yaml");
    assertThat(result.err()).contains("not imported: table db.kit_a.t");
  }

  @Test
  void viewComesAfterItsTableInAnotherCatalog() {
    project.write("catalog.yaml", project.read("catalog.yaml") + "  zoo: {provider: iceberg}\n");
    project.define(
        "more.yaml",
        "view: a\nsql: SELECT n FROM zoo.s.z\n---\ntable: zoo.s.z\ncolumns: {n: integer}\n");
    assertThat(project.expect(0, "apply").all())
        .containsSubsequence("+ table zoo.s.z", "+ view  db.kit_a.a", "+ column n integer");
  }

  @Test
  void catalogThatCannotHoldViewsIsNotMigratedUnasked() {
    project.write(
        "catalog.yaml",
        "version: 1\n"
            + "catalogs:\n"
            + "  db: {provider: iceberg, connection: {uri: 'jdbc:sqlite:old.db', warehouse:"
            + " old}}\n");
    apply(TABLE);
    project.define("view.yaml", "view: v\nsql: SELECT id FROM t\n");
    assertThat(project.expect(3, "apply").out()).contains("this JDBC catalog cannot hold views");
  }

  @Test
  void nameMappingFollowsRenamesAndAdditions() {
    Table table = engine.load("kit_a.t");
    table
        .updateProperties()
        .set(
            "schema.name-mapping.default",
            NameMappingParser.toJson(MappingUtil.create(table.schema())))
        .commit();
    apply(
        "table: t\n"
            + "undeclared: drop\n"
            + "columns: {id: long, text: string was note, at: struct<x long>}\n");
    NameMapping mapping =
        NameMappingParser.fromJson(
            engine.load("kit_a.t").properties().get("schema.name-mapping.default"));
    assertThat(mapping.find("text").names()).containsExactlyInAnyOrder("note", "text");
    assertThat(mapping.find("at", "x").id()).isEqualTo(4);
  }

  @Test
  void aStoreWithRecordsButNoIdsStillShowsARenameAndNoDrift() throws SQLException {
    String named = TABLE + "partitioning: bucket(2, id)";
    apply(named);
    engine.run("partition kit_a.t id_bucket shard");
    try (Connection store =
            DriverManager.getConnection(
                "jdbc:sqlite:" + project.root().resolve(".catalog/local/store.db"));
        Statement sql = store.createStatement()) {
      assertThat(
              sql.executeUpdate(
                  "UPDATE applied SET members = substr(members, 1, instr(members, '&id+1') - 1) ||"
                      + " substr(members, instr(members, '&partitioning')) WHERE members LIKE"
                      + " '%&id+1%'"))
          .isOne();
    }
    project.expect(0, "check");
    project.define("tables.yaml", named + " as slice");
    assertThat(project.expect(0, "plan").out()).contains("as slice").doesNotContain("drift");

    engine.run("rename kit_a.t note text");
    assertThat(project.expect(3, "apply").all())
        .contains("renamed column note of db.kit_a.t to text");
    assertThat(engine.rows("kit_a.t")).containsExactly(Map.of("id", "1", "text", "a"));
  }

  @Test
  void icebergCannotListTheFilesOfATableWithTwoPartitionFieldsOfOneName() {
    Table table = engine.load("kit_a.t");
    table.updateSpec().addField("p", Expressions.bucket("id", 2)).commit();
    table.updateSpec().removeField("p").addField("p", Expressions.bucket("id", 4)).commit();

    assertThatThrownBy(() -> engine.load("kit_a.t.files").schema())
        .hasMessageContaining("multiple fields for name");
  }

  @ParameterizedTest
  @ValueSource(strings = {"main", "audit"})
  void columnThatEqualityDeletesMatchByIsNotDropped(String branch) throws IOException {
    Table table = engine.load("kit_a.t");
    EqualityDeleteWriter<Record> writer =
        Avro.writeDeletes(table.io().newOutputFile(IcebergEngine.newFile(table)))
            .forTable(table)
            .createWriterFunc(DataWriter::create)
            .equalityFieldIds(2)
            .buildEqualityWriter();
    try (writer) {
      writer.write(Rows.parse(Map.of("note", "a"), table.schema()));
    }
    table.newRowDelta().addDeletes(writer.toDeleteFile()).toBranch(branch).commit();
    project.define("tables.yaml", "table: t\ncolumns: {id: long, note: dropped}\n");
    assertThat(project.expect(3, "apply").out()).contains("match deleted rows by it");
  }

  /** Adds a column, and lets another client in just before the first commit. */
  private void alterAfter(Runnable otherClient) {
    TableOperations real = operations();
    TableMetadata metadata = real.current();
    var before =
        (dev.catalogascode.core.model.Table)
            Inspector.table(ObjectName.of("db", "kit_a", "t"), metadata).object();
    Column added = Column.of("added", ScalarType.of(ScalarType.Kind.LONG));
    var after =
        before.toBuilder()
            .columns(Stream.concat(before.columns().stream(), Stream.of(added)).toList())
            .build();
    AtomicBoolean first = new AtomicBoolean(true);
    Object racing =
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {TableOperations.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("commit") && first.getAndSet(false)) {
                otherClient.run();
              }
              try {
                return method.invoke(real, arguments);
              } catch (InvocationTargetException e) {
                throw e.getCause();
              }
            });
    Executor.alter(
        new ObjectChange.Alter(
            before,
            after,
            List.of(new Change.AddColumn(ColumnPath.of("added"), added, "note", true))),
        (TableOperations) racing);
  }

  private TableOperations operations() {
    return ((HasTableOperations) engine.load("kit_a.t")).operations();
  }

  private void apply(String yaml) {
    project.define("tables.yaml", yaml);
    project.expect(0, "apply");
  }

  private Map<Path, String> contents() throws IOException {
    Map<Path, String> contents = new HashMap<>();
    for (Path file : files(folder)) {
      contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
    }
    return contents;
  }

  private static List<Path> files(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    }
  }
}
