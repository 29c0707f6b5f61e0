package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.gravitino.engine.Backend;
import dev.catalogascode.gravitino.wire.Json;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Where Gravitino would do something else to MySQL, PostgreSQL or Hive than it is asked to. */
class BackendsTest {
  private static final String TABLES = "/catalogs/db/schemas/kit_a/tables/";

  @TempDir private Path folder;
  private Server server;
  private TestProject project;

  private void on(Backend backend) {
    server = Server.on(backend);
    project = new TestProject(folder.resolve("project"), server.connection("user: admin"));
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private String apply(int exitCode, String files, String... allowed) {
    project.define("tables.yaml", files);
    return project.expect(exitCode, "apply", allowed).all();
  }

  private static String table(String columns) {
    return "table: t\ncolumns:\n  id: long\n" + columns.replace("; ", "\n").indent(2);
  }

  private JsonNode live(String pointer) {
    return server.get(TABLES + "t").at("/table" + pointer);
  }

  @Test
  void nothingIsAskedOfAnAbsentSchema() {
    on(Backend.MYSQL);
    project.write("catalog.yaml", project.read("catalog.yaml") + "governance: db\n");
    project.define(
        "tables.yaml",
        IntStream.range(0, 12)
            .mapToObj(i -> "table: t" + i + "\nowner: admin\ncolumns: {id: long}\n")
            .collect(Collectors.joining("---\n")));
    project.expect(0, "plan");
    project.expect(0, "apply");
    assertThat(server.get(TABLES).path("identifiers")).hasSize(12);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          MYSQL      | a: varchar(9) comment 'x'; b: date | a varchar(9) comment 'x'
          MYSQL      | c: varchar(9) was a; b: date       | c was a
          MYSQL      | b: date; a: varchar(9)             | after
          POSTGRESQL | a: varchar(20); b: date            | a varchar(20)
          """)
  void aRestatedColumnBlocksUntilItIsAccepted(Backend backend, String columns, String target) {
    on(backend);
    apply(0, table("a: varchar(9); b: date"));
    JsonNode before = live("/columns");
    String blocked = apply(3, table(columns));
    assertThat(blocked).contains("error[resets-column]", "collation");
    assertThat(live("/columns")).isEqualTo(before);
    String line =
        blocked.lines().filter(each -> each.contains("- resets-column")).findFirst().orElseThrow();
    assertThat(line).contains(target);
    apply(0, table(columns) + "accept:\n" + line);
    assertThat(live("/columns")).isNotEqualTo(before);
  }

  @Test
  void postgresqlResetsNothingForACommentARenameOrANumber() {
    on(Backend.POSTGRESQL);
    apply(0, table("a: varchar(9); n: integer"));
    assertThat(apply(0, table("b: varchar(9) comment 'x' was a; n: long")))
        .doesNotContain("resets-column");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MYSQL", "POSTGRESQL"})
  void aNewRequiredColumnNeedsAValue(Backend backend) {
    on(backend);
    apply(0, table(""));
    assertThat(apply(3, table("n: integer not null"), "resets-column", "deletes-data"))
        .contains("is not null and has no default");
    assertThat(live("/columns")).hasSize(1);
    apply(0, table("n: integer not null default 7"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"MYSQL", "POSTGRESQL"})
  void anInstantDoesNotBecomeALocalTimeUnasked(Backend backend) {
    on(backend);
    apply(0, table("at: timestamp_tz"));
    assertThat(apply(3, table("at: timestamp"), "resets-column"))
        .contains("error[narrows-type]", "write timestamp_tz");
  }

  @ParameterizedTest
  @ValueSource(strings = {"MYSQL", "POSTGRESQL"})
  void defaultsAreAppliedAsTheyAreWritten(Backend backend) {
    on(backend);
    String columns =
        "zip: char(5) default 00501; e: varchar(9) default 1e3; yes: boolean default true; at:"
            + " timestamp(6) default current_timestamp(6)";
    apply(0, table(columns));
    apply(
        0,
        table(
            columns
                + "; no: boolean not null default false; since: timestamp_tz(3) default"
                + " current_timestamp(3)"));
    assertThat(live("/columns").findValuesAsText("value")).contains("00501", "1e3");
    assertThat(live("/columns").findValuesAsText("funcName"))
        .containsExactly("current_timestamp", "current_timestamp");
    assertThat(live("/columns/3/defaultValue").toString()).containsAnyOf("b'1'", "true");
    assertThat(live("/columns/5/defaultValue").toString()).containsAnyOf("b'0'", "false");
    assertThat(apply(3, "table: u\ncolumns: {at: timestamp(6) default current_timestamp(2)}"))
        .contains("cannot write the default");
  }

  @Test
  void whatMysqlWouldNotGetIsFoundByThePlan() {
    on(Backend.MYSQL);
    assertThat(apply(3, table("data: binary") + "properties: {team: a, engine: Rocks}"))
        .contains("binary(1)", "Write blob", "this property team", "this property engine");
    assertThat(server.get("/catalogs/db/schemas").findValuesAsText("name")).doesNotContain("kit_a");
    apply(0, table("data: blob") + "properties: {engine: InnoDB}");
    assertThat(live("/columns/1/type/catalogString").asText()).isEqualToIgnoringCase("blob");
  }

  @ParameterizedTest
  @CsvSource({
    "MYSQL,prefix,provider: mysql",
    "POSTGRESQL,partitioned parent,no native connector",
    "HIVE,skew,provider: hive"
  })
  void anImportSaysWhatTheApiCannotShow(Backend backend, String feature, String advice) {
    on(backend);
    apply(0, table(""));
    TestProject importer =
        new TestProject(folder.resolve("importer"), server.connection("user: admin"));
    assertThat(importer.expect(0, "import").all()).contains("API cannot show", feature, advice);
    assertThat(importer.expect(0, "check").all())
        .doesNotContain("cannot show", "Left alone: external");
  }

  /** Gives the project a catalog of its own making, {@code own}, on the backend of {@code db}. */
  private void ownCatalog(String password, String table) {
    Map<String, String> properties = new HashMap<>(Server.properties(Backend.MYSQL));
    properties.put("jdbc-password", "${file:password}");
    project.configure("backend: jdbc-mysql\nproperties: " + Json.tree(properties) + "\n");
    project.write("catalog.yaml", project.read("catalog.yaml").replace("  db:", "  own:"));
    project.write("password", password);
    project.write("catalog/own/kit_a/t.yaml", table);
  }

  @Test
  void aNewCatalogAdoptsWhatItsBackendHolds() {
    on(Backend.MYSQL);
    server.send("POST", "/catalogs/db/schemas", "{'name':'kit_a'}");
    server.send("POST", TABLES, "{'name':'t','columns':[{'name':'id','type':'long'}]}");
    ownCatalog(
        "kit-secret",
        table("")
            + "---\ntable: u\ncolumns: {id: long}\n---\ntable: v\nwas: u\ncolumns: {id: long}");
    assertThat(project.expect(0, "apply").out()).contains("is adopted unchanged");
    assertThat(server.get(TABLES).findValuesAsText("name")).containsExactly("t", "u", "v");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "table: t\ncolumns: {id: long, more: date}",
        "table: u\nwas: t\ncolumns: {id: long}",
        "table: t\ndropped: true"
      })
  void aNewCatalogOverATableThatDiffersLeavesItAndFails(String table) {
    on(Backend.MYSQL);
    server.send("POST", "/catalogs/db/schemas", "{'name':'kit_a'}");
    server.send("POST", TABLES, "{'name':'t','columns':[{'name':'id','type':'long'}]}");
    ownCatalog("kit-secret", table);
    project.expect(1, "apply");
    assertThat(live("/columns")).hasSize(1);
    assertThat(server.get(TABLES).findValuesAsText("name")).containsExactly("t");
  }

  @Test
  void aChangedPasswordIsSentThoughTheOldOneNoLongerWorks() {
    on(Backend.MYSQL);
    ownCatalog("kit-secret", table(""));
    project.expect(0, "apply");
    project.write("password", "canary-old");
    assertThat(project.expect(1, "apply").all())
        .contains("property jdbc-password", "error[unreachable]", "Access denied for user")
        .doesNotContain("canary", "server's log");

    project.write("password", "kit-secret");
    String hash =
        Json.parse(
                server.get("/catalogs/own").at("/catalog/properties/catalog-as-code.sent").asText())
            .path("jdbc-password")
            .asText();
    assertThat(project.expect(0, "save").all() + project.read("plan.json"))
        .contains("only the settings of own")
        .doesNotContain("kit-secret", hash, "+ table");
    project.expect(0, "apply-saved");
    assertThat(server.get("/catalogs/own/schemas").findValuesAsText("name")).contains("kit_a");
    project.write("catalog/own/kit_a/t.yaml", "");
    assertThat(project.expect(3, "plan").all())
        .as("the store still knows the table")
        .contains("deletes-data");
  }

  @Test
  void aHiveViewNamesItsTablesInFull() {
    on(Backend.HIVE);
    String view = table("") + "---\nview: v\nsql: WITH c AS (SELECT id FROM %s) SELECT id FROM c\n";
    assertThat(apply(3, view.formatted("t"))).contains("the name t unqualified", "Write kit_a.t");
    apply(0, view.formatted("kit_a.t"));
    assertThat(project.expect(0, "check").all()).doesNotContain("Left alone");
    assertThat(server.get("/catalogs/db/schemas/kit_a/views/v").findValuesAsText("sql").get(0))
        .contains("FROM kit_a.t");
    assertThat(apply(3, view.formatted("t"))).contains("unqualified");
  }

  @Test
  void aDroppedHiveTablesFilesStayAndNoNewTableGetsThem() throws IOException {
    on(Backend.HIVE);
    String schema = "schema: db.kit_a\nlocation: file:" + folder.resolve("data") + "\n---\n";
    assertThat(apply(0, schema + table(""))).doesNotContain("Left alone");
    Path rows = Files.writeString(directory().resolve("000000_0"), "1\n");
    assertThat(apply(0, schema + "table: t\ndropped: true"))
        .contains("its files stay in file:" + rows.getParent());
    apply(0, schema + table(""));
    assertThat(rows).exists();
    assertThat(directory()).isEmptyDirectory();
  }

  private Path directory() {
    return Path.of(live("/properties/location").asText().replace("file:", ""));
  }

  @Test
  void hivesPartitionsAreNotLeftWithOtherColumnsThanTheirTable() {
    on(Backend.HIVE);
    String layout = "partitioning: dt\n";
    apply(0, table("dt: string") + layout);
    apply(0, table("a: integer; dt: string") + layout);
    server.send(
        "POST",
        TABLES + "t/partitions",
        "{'partitions':[{'type':'identity','name':'dt=x','fieldNames':[['dt']],'values':[{'type':'literal','dataType':'string','value':'x'}]}]}");
    assertThat(apply(3, table("a: long; b: long; dt: string") + layout))
        .contains(
            "a change of column a on to the partitions", "a change of column b", "provider: hive");
    assertThat(live("/columns")).hasSize(3);
  }
}
