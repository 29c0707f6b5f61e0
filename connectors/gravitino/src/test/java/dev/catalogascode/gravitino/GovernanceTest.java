package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.TagsCommand;
import dev.catalogascode.gravitino.wire.Json;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Governance in the metalake, judged by the server's own listings. */
class GovernanceTest {
  private static final String DEFINITIONS =
      """
      tag: pii
      comment: Personal
      properties: {level: high}
      propagate: true
      ---
      policy: retain
      owner: group:legal
      supportedObjectTypes: [table, schema]
      rules: {days: 30, scope: {b: 1.5, a: [x, true]}}
      ---
      role: analyst
      comment: Reads
      members: [group:analysts, eve]
      grants: {db: [USE_CATALOG], db.kit_a: [USE_SCHEMA], db.kit_a.t: [SELECT_TABLE], metalake: [CREATE_TAG]}
      ---
      """;
  private static final String TABLE =
      "table: t\n"
          + "owner: group:sales\n"
          + "tags: [pii]\n"
          + "policies: [retain]\n"
          + "columns: {id: long, mail: string tags(pii)}\n";

  @TempDir private Path folder;
  private Server server;
  private TestProject project;

  @BeforeEach
  void start() {
    server =
        Server.any().withCatalog("lakehouse-iceberg", Server.iceberg(folder.resolve("engine")));
    project = new TestProject(folder.resolve("project"), server.connection("user: admin"));
    project.define("tables.yaml", DEFINITIONS + TABLE);
    project.expect(0, "apply");
    assertThat(server.get("/tags").path("names")).isEmpty();
    project.write("catalog.yaml", project.read("catalog.yaml") + "governance: db\n");
    project.expect(0, "apply");
  }

  @AfterEach
  void stop() {
    server.close();
  }

  private List<String> carriers(String route) {
    return server.get(route + "/objects").findValuesAsText("fullName");
  }

  private void apply(String files) {
    project.define("tables.yaml", files);
    project.expect(0, "apply");
    project.expect(0, "check");
  }

  @Test
  void everythingMovesFromTheStoreIntoTheMetalake() {
    assertThat(carriers("/tags/pii")).containsExactlyInAnyOrder("db.kit_a.t", "db.kit_a.t.mail");
    assertThat(carriers("/policies/retain")).containsExactly("db.kit_a.t");
    assertThat(server.get("/policies/retain").at("/policy/content/customRules/days").asInt())
        .isEqualTo(30);
    assertThat(server.get("/owners/policy/retain").at("/owner/name").asText()).isEqualTo("legal");
    assertThat(server.get("/roles/analyst").findValuesAsText("fullName"))
        .containsExactlyInAnyOrder("db", "db.kit_a", "db.kit_a.t", server.metalake());
    assertThat(Json.texts(server.get("/groups/analysts").at("/group/roles")))
        .containsExactly("analyst");
    project.loseStore();
    assertThat(project.expect(2, "check").out())
        .contains(
            "+ propagate", "+ comment 'Reads'", "+ owner group:sales", "0 to create, 3 to change");
  }

  @Test
  void renamesAndEditsReachIt() {
    apply(
        (DEFINITIONS + TABLE)
            .replace("tag: pii", "tag: secret\nwas: pii")
            .replace("[pii]", "[secret]")
            .replace("mail: string tags(pii)", "email: string was mail tags(secret)")
            .replace("table: t\n", "table: u\nwas: t\n")
            .replace("kit_a.t:", "kit_a.u:")
            .replace("days: 30", "years: 1")
            .replace("policy: retain", "policy: retain\nenabled: false\ncomment: Off")
            .replace("comment: Personal\nproperties: {level: high}\n", "")
            .replace(", eve", "")
            .replace(", metalake: [CREATE_TAG]", "")
            .replace("group:sales", "bob"));
    assertThat(carriers("/tags/secret")).contains("db.kit_a.u", "db.kit_a.u.email");
    assertThat(server.get("/policies/retain").path("policy").toString())
        .contains("\"enabled\":false", "years")
        .doesNotContain("days");
    assertThat(server.get("/roles/analyst").findValuesAsText("fullName"))
        .containsExactlyInAnyOrder("db", "db.kit_a", "db.kit_a.u");
    assertThat(server.get("/users/eve").at("/user/roles")).isEmpty();
    assertThat(server.get("/owners/table/db.kit_a.u").at("/owner/name").asText()).isEqualTo("bob");
    apply("table: u\ncolumns: {id: long, email: string}");
    assertThat(server.get("/tags").path("names")).isEmpty();
  }

  @Test
  void aSwapOfTagsIsBlockedAndThroughAThirdNameKeepsWhatOthersAttached() {
    String table = "\n---\ntable: t\ncolumns: {id: long, mail: string}";
    apply("tag: a\n---\ntag: b" + table);
    server.send("POST", "/objects/table/db.kit_a.t/tags", "{'tagsToAdd':['a']}");
    for (String taken : List.of("b\nwas: a\n---\ntag: a\nwas: b", "c\nwas: a\n---\ntag: a")) {
      project.define("tables.yaml", "tag: " + taken + table);
      assertThat(project.expect(3, "apply").all()).contains("cannot rename tag a to");
    }

    apply("tag: c\nwas: a\n---\ntag: b" + table);
    apply("tag: c\nwas: a\n---\ntag: a\nwas: b" + table);
    apply("tag: b\nwas: c\n---\ntag: a\nwas: b" + table);
    assertThat(carriers("/tags/b")).contains("db.kit_a.t");
    assertThat(carriers("/tags/a")).isEmpty();
  }

  @Test
  void whatOthersAttachStaysAndWhatTheyRemoveIsDrift() {
    server.send("POST", "/tags", "{'name':'theirs'}");
    server.send(
        "POST",
        "/objects/table/db.kit_a.t/tags",
        "{'tagsToAdd':['theirs'],'tagsToRemove':['pii']}");
    server.send("POST", "/objects/schema/db.kit_a/tags", "{'tagsToAdd':['pii']}");
    assertThat(project.expect(0, "apply").out())
        .containsPattern("\\+ tag pii +drift")
        .doesNotContain("theirs");
    assertThat(project.run(new TagsCommand("db.kit_a.t", ""), new Options(project.root())).out())
        .contains("theirs", "group:sales", "analyst");

    project.define("tables.yaml", "table: t\ncolumns: {id: long, mail: string}");
    assertThat(project.expect(3, "apply").all())
        .contains("cannot drop tag pii: someone else has given it to schema db.kit_a");
    apply("tag: pii\n---\ntable: t\ncolumns: {id: long, mail: string}");
    assertThat(carriers("/tags/pii")).contains("db.kit_a").doesNotContain("db.kit_a.t");
    assertThat(
            server
                .get("/objects/column/db.kit_a.t.mail/tags?details=true")
                .findValuesAsText("inherited"))
        .containsOnly("true");
    assertThat(carriers("/tags/theirs")).containsExactly("db.kit_a.t");
    assertThat(server.get("/roles").path("names")).isEmpty();
    assertThat(server.get("/policies").path("names")).isEmpty();
  }

  @Test
  void neitherAChangeNorAnImportErasesAColumnsTags() {
    server.send("POST", "/tags", "{'name':'theirs'}");
    server.send("POST", "/objects/column/db.kit_a.t.id/tags", "{'tagsToAdd':['theirs']}");
    apply(DEFINITIONS + TABLE.replace("id: long", "id: long, added: date"));
    server.send(
        "PUT",
        "/catalogs/db/schemas/kit_a/tables/t",
        "{'updates':[{'@type':'setProperty','property':'a','value':'b'}]}");
    new TestProject(folder.resolve("importer"), server.connection("user: admin"))
        .expect(0, "import");
    assertThat(Json.texts(server.get("/objects/column/db.kit_a.t.id/tags").path("names")))
        .contains("theirs");
    project.expect(0, "check");
  }

  @Test
  void aRenamedColumnKeepsOthersTagsAndLosesThoseThatLeaveTheFiles() {
    server.send("POST", "/tags", "{'name':'theirs'}");
    server.send("POST", "/objects/column/db.kit_a.t.mail/tags", "{'tagsToAdd':['theirs']}");
    apply(DEFINITIONS + TABLE.replace("mail: string tags(pii)", "email: string was mail"));
    assertThat(
            server
                .get("/objects/column/db.kit_a.t.email/tags?details=true")
                .path("tags")
                .valueStream()
                .filter(tag -> !tag.path("inherited").asBoolean())
                .map(tag -> tag.path("name").asText()))
        .containsExactly("theirs");
  }

  @Test
  void aUserWhoCannotSeeEveryTagErasesNone() {
    TestProject reader = new TestProject(folder.resolve("reader"), server.connection("user: eve"));
    reader.define("tables.yaml", "table: t\ncolumns: {id: long, email: string was mail}");
    assertThat(reader.expect(3, "plan").all()).contains("- resets-column email was mail");
    project.expect(0, "check");
  }

  @Test
  void aUserWhoCannotSeeEveryTagListsNoTables() {
    server.send("POST", "/tags", "{'name':'theirs'}");
    apply(
        DEFINITIONS.replace("db.kit_a: [USE_SCHEMA]", "db.kit_a: [USE_SCHEMA, SELECT_TABLE]")
            + TABLE);
    String other = "/catalogs/db/schemas/kit_a/tables/o";
    server.send(
        "POST",
        "/catalogs/db/schemas/kit_a/tables",
        "{'name':'o','columns':[{'name':'id','type':'long'}]}");
    server.send("POST", "/objects/column/db.kit_a.o.id/tags", "{'tagsToAdd':['theirs']}");
    // A change takes the table out of the server's cache.
    server.send("PUT", other, "{'updates':[{'@type':'setProperty','property':'a','value':'b'}]}");

    TestProject reader = new TestProject(folder.resolve("reader"), server.connection("user: eve"));
    assertThat(reader.expect(1, "import").all()).contains("Give the user APPLY_TAG");
    reader.define("tables.yaml", "schema: db.kit_a");
    reader.expect(0, "plan");
    reader.configure("undeclared: drop\n");
    assertThat(reader.expect(1, "plan").all()).contains("Give the user APPLY_TAG");
    server.get(other);
    assertThat(Json.texts(server.get("/objects/column/db.kit_a.o.id/tags").path("names")))
        .containsExactly("theirs");
  }

  @Test
  void aReleasedTableKeepsItsTags() {
    apply(
        DEFINITIONS.replace("db.kit_a: [USE_SCHEMA], db.kit_a.t: [SELECT_TABLE], ", "")
            + "table: t\nreleased: true");
    assertThat(carriers("/tags/pii")).hasSize(2);
  }

  @Test
  void whatTheMetalakeCannotHoldIsRefusedByName() {
    apply(DEFINITIONS + TABLE + "---\nview: derived\nsql: SELECT mail FROM t\n");
    project.write(
        "catalog.yaml",
        project
            .read("catalog.yaml")
            .replace("catalogs:\n", "catalogs:\n  lake: {provider: iceberg, tags: [pii]}\n"));
    project.define(
        "tables.yaml",
        DEFINITIONS.replace("1.5", "1.50")
            + TABLE.replace("[pii]", "[pii=high]")
            + "---\nview: v\ntags: [pii]\nsql: SELECT 1 AS n\n");
    assertThat(project.expect(3, "apply").all())
        .contains(
            "tags on views need Gravitino 2.0, and the server is 1.3",
            "values of tags need a newer API",
            "the catalog lake is not in the metalake of db",
            "would store this rule as");
  }
}
