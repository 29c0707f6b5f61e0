package dev.catalogascode.cli;

import static dev.catalogascode.cli.Platform.expect;
import static dev.catalogascode.cli.Platform.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.ApplyCommand;
import dev.catalogascode.commands.CheckCommand;
import dev.catalogascode.commands.ImportCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.commands.ValidateCommand;
import dev.catalogascode.testkit.TestProject;
import dev.catalogascode.testserver.Mariadb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An apply reaches only the place that its environment names. */
class EnvironmentsIT {
  private static final String TABLE = "table: t\ncolumns: {id: long, fax: string}\n";
  private static final String WITHOUT_FAX = "table: t\ncolumns: {id: long}\n";

  private final String schema = "envs_" + UUID.randomUUID().toString().replace("-", "");
  private final String server = Mariadb.url().replaceAll(".*//|[/?].*", "");
  @TempDir private Path folder;
  private TestProject project;

  @BeforeEach
  void start() {
    project = new TestProject(folder, "");
  }

  @AfterEach
  void dropSchemas() throws SQLException {
    for (String name : sql("SHOW DATABASES LIKE '" + schema + "%'")) {
      sql("DROP DATABASE " + name);
    }
  }

  private Options in(String environment) {
    return new Options(folder).environment(environment).allow("deletes-data");
  }

  private void mysql(String environments) {
    project.write(
        "catalog.yaml",
        """
        version: 1
        variables: {schema: SCHEMA, url: 'URL'}
        sources: [{path: tables, catalog: shop, schema: '${schema}'}]
        catalogs:
          shop: {provider: mysql, connection: {url: '${url}', user: root}}
        environments: {ENVIRONMENTS}
        """
            .replace("ENVIRONMENTS", environments)
            .replace("SCHEMA", schema)
            .replace("URL", Mariadb.url()));
  }

  private void productionWithARow() throws SQLException {
    mysql("");
    project.write("tables/t.yaml", TABLE);
    expect(0, new ApplyCommand(true), in("local"));
    sql("INSERT INTO " + schema + ".t VALUES (1, 'kept')");
  }

  private void assertIntact() throws SQLException {
    assertThat(sql("SELECT fax FROM " + schema + ".t")).containsExactly("kept");
  }

  @Test
  void aProtectedEnvironmentsObjectsChangeOnlyFromThere() throws SQLException {
    productionWithARow();
    mysql("prod: {protected: true}, staging: {}");
    expect(0, new CheckCommand(), in("local"));
    project.write("tables/t.yaml", WITHOUT_FAX + "undeclared: drop\n");
    for (String environment : List.of("staging", "local")) {
      assertThat(expect(1, new ApplyCommand(true), in(environment)))
          .contains("error[protected]", "the protected environment prod", server);
    }
    assertThat(expect(3, new PlanCommand(), in("local"))).contains("add --env prod");
    assertThat(expect(1, new ValidateCommand(), in("staging"))).contains("error[protected]");
    assertIntact();
  }

  @Test
  void whatLocalOnceAppliedIsNotRemovedFromAProtectedEnvironment() throws SQLException {
    productionWithARow();
    mysql("prod: {protected: true}");
    project.write("tables/t.yaml", "");
    assertThat(expect(3, new ApplyCommand(true), in("local"))).contains("may be in use by");
    assertIntact();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{}",
        "{variables: {url: 'jdbc:mariadb://LOCALHOST:PORT/mysql'}}",
        "{connections: {shop: {url: 'jdbc:mysql://(host=127.0.0.1,port=PORT)', user: other}}}",
        "{connections: {shop: {url: '${file:url}', password: '${env:CATALOG_TEST_UNSET}'}}}"
      })
  void twoNamedEnvironmentsCannotShareAnObject(String other) throws SQLException {
    productionWithARow();
    project.write("url", Mariadb.url());
    mysql("a: {}, b: " + other.replace("PORT", server.replaceAll(".*:", "")));
    project.write("tables/t.yaml", WITHOUT_FAX + "undeclared: drop\n");
    assertThat(expect(1, new ApplyCommand(true), in("a")))
        .contains("error[shared-objects]", "the environment b");
    assertIntact();
  }

  @Test
  void environmentsShareAServerButNotASchema() throws SQLException {
    productionWithARow();
    mysql("prod: {protected: true}, staging: {variables: {schema: SCHEMA_staging}}");
    expect(0, new ApplyCommand(true), in("staging"));
    project.write("tables/t.yaml", WITHOUT_FAX);
    expect(0, new ApplyCommand(true), in("staging"));
    assertThat(sql("SHOW COLUMNS FROM " + schema + "_staging.t")).containsExactly("id");
    expect(1, new ApplyCommand(true), in("staging").variable("schema=" + schema));
    assertThat(expect(1, new ApplyCommand(true), in("staging").variable("shema=other")))
        .contains("unused-variable", "Did you mean \"schema\"?");
    assertIntact();
  }

  @Test
  void aSchemaThatHoldsAnotherEnvironmentsTablesIsNotOursToChange() throws SQLException {
    productionWithARow();
    mysql(
        "prod: {protected: true, variables: {files: tables}}, staging: {variables: {files: own}}");
    project.write(
        "catalog.yaml", project.read("catalog.yaml").replace("path: tables", "path: '${files}'"));
    project.write("own/s.yaml", "schema: shop." + schema + "\nproperties: {charset: ascii}");
    assertThat(expect(3, new ApplyCommand(true), in("staging"))).contains("error[protected]");
    assertThat(
            sql(
                "SELECT default_character_set_name FROM information_schema.schemata WHERE"
                    + " schema_name = '"
                    + schema
                    + "'"))
        .doesNotContain("ascii");
  }

  @Test
  void environmentsWithEntriesOfTheirOwnMayNameOneVariable() {
    project.define("tables.yaml", TABLE);
    project.write("where", "one");
    for (String variable : List.of("${file:where}", "${where}")) {
      String connection = "{warehouse: '" + variable + "'}";
      String start =
          "version: 1\ncatalogs: {db: {provider: paimon, connection: " + connection + "}}\n";
      project.write("catalog.yaml", start + "environments: {a: {}, b: {}}");
      expect(1, new PlanCommand(), in("a").variable("where=one"));
      project.write(
          "catalog.yaml",
          start
              + "environments: {a: {connections: {db: %s}}, b: {connections: {db: %1$s}}}"
                  .formatted(connection));
      expect(0, new ValidateCommand(), in("a").variable("where=one"));
      expect(0, new PlanCommand(), in("a").variable("where=one"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{warehouse: w} | {warehouse: ./w/, s3.region: x}",
        "embedded | {warehouse: .catalog/a/db/warehouse}"
      })
  void oneDirectoryIsOnePlace(String first, String second) {
    project.define("tables.yaml", TABLE);
    project.write(
        "catalog.yaml",
        "version: 1\ncatalogs: {db: {provider: paimon}}\nenvironments: {a: {connections: {db: %s}}, b: {connections: {db: %s}}}"
            .formatted(first, second));
    assertThat(expect(1, new ApplyCommand(true), in("b"))).contains("shared-objects");
  }

  @Test
  void aSavedPlanIsForOneStore() throws SQLException {
    project.define("tables.yaml", "tag: pii");
    project.write(
        "catalog.yaml",
        "version: 1\nproject: p\ncatalogs: {db: {provider: fileset}}\nenvironments: {a: {store: {url: '%s', user: root}}}"
            .formatted(Mariadb.url().replace("?", "/" + schema + "${n}?")));
    Path saved = folder.resolve("saved.plan");
    assertThat(expect(0, new PlanCommand(saved), in("a").variable("n=1")))
        .contains("its store at " + server + "/" + schema + "1");
    assertThat(expect(4, new ApplyCommand(saved), in("a").variable("n=2"))).contains("the store: ");
    assertThat(sql("SELECT name FROM " + schema + "2.shelved")).isEmpty();
  }

  @Test
  void aMisspelledVariableDoesNotLeaveTheDefaultInPlace() throws SQLException {
    productionWithARow();
    mysql("staging: {variables: {shema: SCHEMA_staging}}");
    project.write("tables/t.yaml", WITHOUT_FAX + "undeclared: drop\n");
    assertThat(expect(1, new ApplyCommand(true), in("staging"))).contains("unused-variable");
    assertIntact();
  }

  @Test
  void everyPlanNamesItsEnvironmentAndAddresses() throws IOException {
    mysql("staging: {}");
    project.write("tables/t.yaml", TABLE);
    Path saved = folder.resolve("saved.plan");
    for (String format : List.of("text", "json", "markdown", "sql", "github")) {
      assertThat(expect(0, new PlanCommand(saved), in("staging").format(format)))
          .contains("staging", server);
    }
    assertThat(Files.readString(saved)).contains("shop (mysql) at " + server);
  }

  @ParameterizedTest
  @ValueSource(strings = {"iceberg", "paimon"})
  void aForgottenConnectionIsNotAnEmbeddedCatalog(String provider) {
    String connection =
        provider.equals("paimon")
            ? "{warehouse: w}"
            : "{type: jdbc, uri: 'jdbc:sqlite:c.db', warehouse: w}";
    String catalogs = "version: 1\ncatalogs: {db: {provider: " + provider + "}}\nenvironments:\n";
    project.define("tables.yaml", TABLE);
    project.write("catalog.yaml", catalogs + "  prod: {protected: true}\n  test: {}\n");
    assertThat(expect(1, new PlanCommand(), new Options(folder).environment("prod")))
        .contains("missing-connection", "which is protected");
    expect(0, new PlanCommand(), in("test"));

    project.write(
        "catalog.yaml",
        catalogs
            + "  prod: {connections: {db: %s}}\n".formatted(connection)
            + "  staging: {}\n  blank: {connections: {db: }}\n"
            + "  preview: {connections: {db: embedded}}\n");
    for (String environment : List.of("staging", "blank")) {
      assertThat(expect(1, new ApplyCommand(true), in(environment))).contains("db: embedded");
      expect(1, new ValidateCommand(), in(environment));
      assertThat(folder.resolve(".catalog/" + environment + "/db")).doesNotExist();
    }
    for (String environment : List.of("preview", "local")) {
      assertThat(expect(0, new ApplyCommand(true), in(environment)))
          .contains("at .catalog/" + environment + "/db");
      assertThat(folder.resolve(".catalog/" + environment + "/db/warehouse")).isNotEmptyDirectory();
    }
    assertThat(folder.resolve("w")).doesNotExist();
  }

  @Test
  void aProtectedEnvironmentMakesNoFilesetInTheCheckoutUnasked() {
    String start =
        "version: 1\ncatalogs: {db: {provider: fileset}}\nenvironments:\n  prod:\n"
            + "    protected: true\n";
    project.define("tables.yaml", "fileset: f\ntype: managed\n");
    project.write("catalog.yaml", start);
    Options prod = new Options(folder).environment("prod");
    assertThat(expect(3, new PlanCommand(), prod)).contains("missing-location");
    project.write("catalog.yaml", start + "    connections: {db: embedded}\n");
    expect(0, new PlanCommand(), prod);
  }

  @Test
  void aSavedPlanIsForOneCatalogName() {
    project.configure(
        "provider: iceberg\nconnection: {type: jdbc, uri: 'jdbc:sqlite:c.db', warehouse: w,"
            + " catalog-name: '${which}'}\n");
    project.define("tables.yaml", TABLE);
    Path saved = folder.resolve("saved.plan");
    expect(0, new PlanCommand(saved), new Options(folder).variable("which=one"));
    assertThat(expect(4, new ApplyCommand(saved), new Options(folder).variable("which=two")))
        .contains("the connection of db");
    assertThat(folder.resolve("w")).doesNotExist();
    expect(0, new ApplyCommand(saved), new Options(folder).variable("which=one"));
  }

  @Test
  void aSavedPlanOutlivesItsCredentials() throws SQLException {
    mysql("");
    project.write("catalog.yaml", project.read("catalog.yaml").replace("user: root", "server: s"));
    project.write("tables/t.yaml", TABLE);
    Path saved = folder.resolve("saved.plan");
    String reader = "'" + schema + "'@localhost";
    sql("CREATE USER " + reader + " IDENTIFIED BY 'only-reads'");
    try {
      expect(0, new PlanCommand(saved), as(schema, "only-reads"));
    } finally {
      sql("DROP USER " + reader);
    }
    expect(0, new ApplyCommand(saved), as("root", ""));
    assertThat(sql("SHOW TABLES FROM " + schema)).containsExactly("t");
  }

  private Options as(String user, String password) {
    return new Options(folder).servers(id -> Optional.of(new Options.Login(user, password)));
  }

  @Test
  void aPathServesEverySchemaThatListsIt() throws SQLException {
    List<String> tenants = List.of(schema + "_a", schema + "_b", schema + "_c");
    project.write(
        "catalog.yaml",
        "version: 1\ncatalogs: {shop: {provider: mysql, connection: {url: '%s', user: root}}}\n"
                .formatted(Mariadb.url())
            + tenants.stream()
                .map(tenant -> "  - {path: tenant, catalog: shop, schema: " + tenant + "}\n")
                .collect(Collectors.joining("", "sources:\n", "")));
    project.write("tenant/t.yaml", TABLE.replace("string}", "string tags(pii)}") + "---\ntag: pii");
    project.write("tenant/V1__u.sql", "CREATE TABLE u (id int);");
    project.write("tenant/V2__u.sql", "ALTER TABLE u ADD name text;");
    expect(0, new ApplyCommand(true), in("local"));
    for (String tenant : tenants) {
      assertThat(sql("SHOW COLUMNS FROM " + tenant + ".u")).containsExactly("id", "name");
      assertThat(sql("SHOW COLUMNS FROM " + tenant + ".t")).containsExactly("id", "fax");
    }
    String before = project.read("tenant/t.yaml");
    sql("ALTER TABLE " + tenants.get(1) + ".t ADD hotfix int");
    assertThat(expect(0, new ImportCommand("shop." + schema + "*", true), in("local")))
        .contains("serve several schemas");
    assertThat(project.read("tenant/t.yaml")).isEqualTo(before);
  }
}
