package dev.catalogascode.cli;

import static dev.catalogascode.cli.Platform.expect;
import static dev.catalogascode.cli.Platform.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.CheckCommand;
import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.DocsCommand;
import dev.catalogascode.commands.FilesCommand;
import dev.catalogascode.commands.HistoryCommand;
import dev.catalogascode.commands.ImportCommand;
import dev.catalogascode.commands.LineageCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.commands.TagsCommand;
import dev.catalogascode.commands.ValidateCommand;
import dev.catalogascode.iceberg.IcebergEngine;
import dev.catalogascode.testkit.TestProject;
import dev.catalogascode.testserver.Hive;
import dev.catalogascode.testserver.Mariadb;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Secrets are planted in every place of a definition that takes text. The engines get them, and no
 * output or written file has one.
 */
class PlantedSecretsIT {
  private static final String CANARY = "c4nary";
  private static final String URL = "https://u:" + CANARY + "-url@example.com/x";
  private static final String REFERENCED = CANARY + " it's \"a\\b\" é&";
  private static final String PROPERTIES =
      """
      properties:
        properties.sasl.jaas.config: a.LoginModule required username="u" password="CANARY-1";
        header.Authorization: Bearer CANARY-2
        basic.auth.user.info: u:CANARY-3
        db.pass: CANARY-4'\\quoted
        hive.sql.dbcp.password: CANARY-5
        s3-secret-access-key: CANARY-6
        export: https://a.example.com/c?sv=1&sig=CANARY-7
        source: jdbc:oracle:thin:u/CANARY-8@db.example.com:1521/x
        odbc: Server=x;Uid=u;Pwd=CANARY-9
        options: '{"user": "u", "apiKey": "CANARY-10"}'
        harmless: before ${file:../referenced} after
      """
          .replace("CANARY", CANARY);

  private static final String EVERY_KIND =
      """
      schema: db.kit_a
      comment: URL
      PROPERTIES
      ---
      table: t
      comment: URL
      policies: [p]
      columns: {id: long tags(pii)}
      PROPERTIES
      ---
      table: commented
      columns:
        id: struct<a long comment 'URL'> comment 'URL'
      ---
      view: v
      comment: URL
      sql: SELECT id, 'URL' AS link FROM t
      PROPERTIES
      ---
      table: stream.s.t
      comment: URL
      columns:
        link: string default 'URL' comment 'URL'
      PROPERTIES
      ---
      schema: files.raw
      PROPERTIES
      ---
      fileset: files.raw.f
      type: managed
      comment: URL
      PROPERTIES
      ---
      tag: pii
      comment: URL
      PROPERTIES
      ---
      role: r
      PROPERTIES
      ---
      policy: p
      supportedObjectTypes: [table]
      rules: {webhook: 'URL', apiKey: c4nary-rule}
      PROPERTIES
      """;

  private final String schema = "planted_" + UUID.randomUUID().toString().replace("-", "");
  private final StringBuilder printed = new StringBuilder();
  @TempDir private Path folder;
  private TestProject project;

  private void configure(String catalogs) throws IOException {
    Files.writeString(folder.resolve("referenced"), REFERENCED);
    project = new TestProject(folder.resolve("project"), "");
    project.write("catalog.yaml", "version: 1\ncatalogs:\n" + catalogs);
  }

  private void define(String text) {
    project.define(
        "tables.yaml",
        text.replace("PROPERTIES\n", PROPERTIES).replace("URL", URL).replace("SCHEMA", schema));
  }

  private void run(int exitCode, Command command, String... formats) {
    for (String format : formats) {
      Path reports = project.root().resolve("reports" + printed.length());
      Options options = new Options(project.root()).format(format).reports(reports);
      printed.append(expect(exitCode, command, options));
    }
  }

  /** Takes the definitions from the files to the engines, in every way that prints or writes. */
  private void deploy() throws IOException {
    String[] formats = {"text", "json", "sql", "markdown", "github", "sarif"};
    TestProject base = new TestProject(folder.resolve("base"), "");
    base.write("catalog.yaml", project.read("catalog.yaml"));
    Path saved = project.root().resolve("saved" + printed.length() + ".plan");
    run(0, new ValidateCommand(), "text");
    run(0, new DiffCommand(base.root().toString()), formats);
    run(0, new PlanCommand(saved), formats);
    run(0, new ApplyCommand(saved), "json");
    run(0, new CheckCommand(), "text");
    run(0, new HistoryCommand(9), "text", "json");
    run(0, new DocsCommand(project.root().resolve("site")), "text");
    assertNoLeak();
  }

  private void assertNoLeak() throws IOException {
    assertThat(printed).doesNotContain(CANARY);
    assertNoFileHasOne(project.root());
  }

  private void assertNoFileHasOne(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.equals(project.root().resolve("catalog/db/kit_a/tables.yaml"))) {
          assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
              .as(file.toString())
              .doesNotContain(CANARY);
        }
      }
    }
  }

  /** Imports into a project that has no definitions, and so does not know which are secret. */
  private String importElsewhere(String pattern) throws IOException {
    TestProject other = new TestProject(folder.resolve("other"), "");
    other.write("catalog.yaml", project.read("catalog.yaml"));
    String output = expect(0, new ImportCommand(pattern, false), new Options(other.root()));
    expect(0, new CheckCommand(), new Options(other.root()));
    assertNoFileHasOne(other.root());
    assertThat(output).doesNotContain(CANARY);
    return output;
  }

  @Test
  void inLakesFilesetsAndGovernance() throws IOException {
    try (IcebergEngine iceberg = new IcebergEngine(folder.resolve("iceberg"))) {
      configure(
          "  db:\n"
              + iceberg.catalogSettings().indent(4)
              + "  stream: {provider: paimon, connection: {warehouse: '%s'}}\n"
                  .formatted(folder.resolve("paimon"))
              + "  files: {provider: fileset}\n");
      define(EVERY_KIND);
      deploy();
      assertThat(iceberg.describe("kit_a.t"))
          .contains("before " + REFERENCED + " after", CANARY + "-4'\\quoted");
      assertThat(printed).contains("+ property harmless 'before ${file:../referenced} after'");
      run(0, new TagsCommand("db.kit_a.t", ""), "text", "json");
      run(0, new FilesCommand("f", Map.of(), List.of()), "text", "json");
      run(0, new LineageCommand("v.link"), "text", "json", "mermaid");

      Files.writeString(folder.resolve("referenced"), CANARY + "-rotated");
      String files = project.read("catalog/db/kit_a/tables.yaml");
      run(0, new ImportCommand("*", true), "text");
      assertThat(project.read("catalog/db/kit_a/tables.yaml")).isEqualTo(files);
      run(2, new CheckCommand(), "text");
      deploy();
      assertThat(iceberg.describe("kit_a.t")).contains("before " + CANARY + "-rotated after");

      project.define("tables.yaml", files.replaceAll("  harmless: .*\n", ""));
      deploy();
      assertThat(iceberg.describe("kit_a.t")).doesNotContain("harmless").contains("db.pass");
      assertThat(importElsewhere("*"))
          .contains(
              "property db.pass, ",
              " of table db.kit_a.t, which may be a secret",
              "table db.kit_a.commented, since its column id may hold a secret",
              "view db.kit_a.v, since its sql may hold a secret");
    }
  }

  @Test
  void inMysqlsStatements() throws IOException, SQLException {
    configure(
        "  db: {provider: mysql, connection: {url: '%s', user: root}}\n".formatted(Mariadb.url()));
    define(
        """
        table: db.SCHEMA.t
        comment: URL
        columns:
          link: varchar(200) default 'URL' comment 'URL'
        indexes:
          link_ix: index(link) comment 'URL'
        constraints:
          link_ck: check (link <> 'URL')
        ---
        view: db.SCHEMA.v
        sql: SELECT link FROM t WHERE link <> 'URL'
        """);
    try {
      assertThat(expect(0, new PlanCommand(), new Options(project.root()).format("sql")).lines())
          .filteredOn(line -> !line.startsWith("--"))
          .noneMatch(line -> line.contains("****"));
      deploy();
      sql("INSERT INTO " + schema + ".t VALUES ('x')");
      assertThat(sql("SELECT DEFAULT(link) FROM " + schema + ".t")).containsExactly(URL);
      importElsewhere("db." + schema);
    } finally {
      sql("DROP DATABASE IF EXISTS " + schema);
    }
  }

  @Tag("slow")
  @Test
  void inHivesStatements() throws IOException, SQLException {
    configure("  db: {provider: hive, connection: {url: '%s'}}\n".formatted(Hive.server()));
    define("table: db.SCHEMA.t\ncolumns: {id: long}\nPROPERTIES\n");
    deploy();
    project.define(
        "tables.yaml",
        project.read("catalog/db/kit_a/tables.yaml").replaceAll("  harmless: .*\n", "")
            + "  serde.parameter.token: "
            + CANARY
            + "'s\n");
    deploy();
    assertThat(importElsewhere("db." + schema)).contains("hive.sql.dbcp.password");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "properties:\n  password: c4nary-1\n  password: c4nary-2",
        "properties:\n  db.pass:\n    - c4nary-1",
        "properties:\n  password: first\n    c4nary: 1",
        "properties: {db.pass: c4nary-(1,2)}",
        "properties: {odbc: Uid=u;Pwd=c4nary-1, a: [b]}",
        "password: c4nary-1",
        "comment: ${env:c4nar}",
        "location: s3a://key:c4nary-1@bucket/f"
      })
  void inTheLinesThatErrorsQuote(String lines) throws IOException {
    configure("  db: {provider: fileset}\n");
    define("fileset: f\ntype: external\n" + lines + "\n");
    run(1, new ValidateCommand(), "text", "json", "markdown", "github", "sarif");
    assertThat(printed).contains("tables.yaml:").doesNotContain("missing-key");
    assertNoLeak();
  }

  @Test
  void aReferenceHidesOnlyItsOwnObjectsProperty() throws IOException {
    configure("  db: {provider: paimon}\n");
    String tables =
        "table: a\n"
            + "columns: {id: long}\n"
            + "properties: {target: '${file:../referenced}'}\n"
            + "---\n"
            + "table: b\n"
            + "columns: {id: long}\n"
            + "properties: {target: reviewed, db.pass: '1234'}\n";
    define(tables);
    assertThat(expect(0, new PlanCommand(folder.resolve("plan")), new Options(project.root())))
        .contains("target 'reviewed'");
    assertThat(Files.readString(folder.resolve("plan"))).doesNotContain("03ac674216f3e15c");
    for (String edited :
        List.of(tables.replace("reviewed", "other"), tables.replace("1234", "4321"))) {
      define(edited);
      expect(4, new ApplyCommand(folder.resolve("plan")), new Options(project.root()));
    }
  }

  @Test
  void inTheLinesOfOtherFormats() throws IOException {
    configure("  db: {provider: iceberg}\n");
    project.define("t.sql", "CREATE TABLE t (id nonsense) OPTIONS (password 'c4nary-1');");
    project.define("u.json", "{\"name\": \"u\", \"properties\": {\"db.password\": c4nary2}}");
    run(1, new ValidateCommand(), "text", "json");
    assertThat(printed).contains("t.sql:1", "u.json:1").doesNotContain(CANARY);
  }

  @Test
  void inAPropertyOfAnSqlFile() throws IOException {
    try (IcebergEngine iceberg = new IcebergEngine(folder.resolve("iceberg"))) {
      configure("  db:\n" + iceberg.catalogSettings().indent(4));
      project.define(
          "t.sql",
          "CREATE TABLE t (id bigint) TBLPROPERTIES ('a' = '${file:../referenced}', 'b' ="
              + " '$${file:../referenced}');");
      deploy();
      assertThat(iceberg.describe("kit_a.t")).contains(REFERENCED, "${file:../referenced}");
      project.define("t.sql", "CREATE TABLE t (id bigint COMMENT '${file:../referenced}');");
      assertThat(expect(1, new PlanCommand(), new Options(project.root())))
          .contains("misplaced-secret");
    }
  }
}
