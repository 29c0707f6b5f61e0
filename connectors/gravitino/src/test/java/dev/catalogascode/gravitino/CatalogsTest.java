package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.gravitino.standin.StandIn;
import dev.catalogascode.gravitino.wire.Json;
import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Metalakes, catalogs and filesets. */
class CatalogsTest {
  @TempDir private Path folder;

  private String iceberg(String more) {
    Map<String, String> properties = new HashMap<>(Server.iceberg(folder.resolve("engine")));
    properties.put("jdbc-password", "${file:password}");
    return "backend: lakehouse-iceberg\nproperties: "
        + Json.tree(properties).toString().replaceFirst("}$", more + "}\n");
  }

  private TestProject project(Server server, String settings) {
    TestProject project =
        new TestProject(folder.resolve("project"), server.connection("user: admin"));
    project.configure(settings);
    project.write("password", "canary-password\n");
    return project;
  }

  @Test
  void theMetalakeAndTheCatalogAreCreatedFirstAndThenChange() {
    try (Server server = Server.any()) {
      TestProject project = project(server, iceberg(",\"team\":\"a\"") + "comment: Ours\n");
      project.define("tables.yaml", "table: t\ncolumns: {id: long}");
      assertThat(project.expect(0, "apply").all())
          .containsSubsequence(
              "+ catalog db",
              "+ backend 'lakehouse-iceberg'",
              "creates the metalake " + server.metalake(),
              "+ schema",
              "+ table")
          .doesNotContain("canary");
      project.configure(iceberg("") + "undeclared: drop\n");
      assertThat(project.expect(0, "apply").out())
          .contains("- comment 'Ours'", "- property team")
          .doesNotContain("in-use");
      assertThat(Json.map(server.get("/catalogs/db").at("/catalog/properties")))
          .containsKey("warehouse")
          .doesNotContainKey("team");
      project.configure("backend: hive\n");
      assertThat(project.expect(3, "plan").all())
          .contains("cannot change the backend of a catalog");
    }
  }

  @Test
  void aNewPasswordIsSentThoughAPooledConnectionStillAnswers() {
    try (Server server = Server.standIn()) {
      TestProject project = project(server, iceberg(""));
      project.define("tables.yaml", "table: t\ncolumns: {id: long}");
      project.expect(0, "apply");
      project.write("password", "canary-rotated");
      AtomicBoolean sent = new AtomicBoolean();
      server.fault(
          (call, real) -> {
            sent.compareAndSet(false, call.writes());
            return call.path().contains("kit_a") && !sent.get()
                ? new StandIn.Answer(500, "{\"code\":1002,\"message\":\"Access denied for user\"}")
                : real.get();
          });
      assertThat(project.expect(0, "apply").out()).contains("property jdbc-password");
    }
  }

  @Test
  void aPasswordIsSentWhenItChangesAndOnlyThen() {
    try (Server server = Server.standIn()) {
      TestProject project = project(server, iceberg(""));
      project.expect(0, "apply");
      assertThat(server.writes().get(1).body().at("/properties/jdbc-password").asText())
          .isEqualTo("canary-password");
      project.write("password", "canary-rotated");
      assertThat(project.expect(0, "apply").all())
          .contains("property jdbc-password")
          .doesNotContain("canary", "jdbc-user");
      assertThat(server.writes().get(2).body().findValuesAsText("value"))
          .contains("canary-rotated");
      server.fault(
          (call, real) -> {
            StandIn.Answer answer = real.get();
            return new StandIn.Answer(
                answer.status(),
                answer.body().replace("\"in-use\"", "\"jdbc-password\":\"******\",\"in-use\""));
          });
      project.configure(iceberg(",\"team\":\"a\""));
      project.expect(0, "apply");
      assertThat(server.writes())
          .hasSize(4)
          .last()
          .extracting(call -> call.body().toString())
          .asString()
          .contains("team")
          .doesNotContain("jdbc");
    }
  }

  @Test
  void anEnvironmentsOwnPropertiesAreUsedAndCompared() {
    try (Server server = Server.any()) {
      for (String name : List.of("a", "b")) {
        TestProject project =
            new TestProject(
                folder,
                server.connection(
                        "user: admin, properties.team: %s, properties.location: '%s/%1$s'"
                            .formatted(name, folder))
                    + "backend: fileset\nproperties: {team: shared}\n");
        project.define(name + ".yaml", "fileset: " + name + "\ntype: managed");
        project.expect(0, "apply");
        assertThat(server.get("/catalogs/db").at("/catalog/properties/team").asText())
            .isEqualTo(name);
        assertThat(folder.resolve(name + "/kit_a/" + name)).isDirectory();
      }
    }
  }

  @Test
  void whatIcebergWouldNotGetIsFoundByThePlan() {
    try (Server server = Server.any()) {
      TestProject project = project(server, iceberg("") + "location: /data\n");
      String table = "table: t\ncolumns: {name: string, at: date}\n";
      project.define(
          "tables.yaml", table + "sortOrders: lower(name)\nproperties: {provider: parquet}");
      assertThat(project.expect(3, "plan").all())
          .contains("cannot sort by lower(name)", "no other provider", "does not use a location");
      project.configure(iceberg("").replace("warehouse\":", "wharehouse\":"));
      assertThat(project.expect(1, "plan").all()).contains("Did you mean \"warehouse\"?");
      project.configure(iceberg(""));
      project.define(
          "tables.yaml",
          table + "sortOrders: truncate(4, name), month(at)\nproperties: {provider: iceberg}");
      project.expect(0, "apply");
    }
  }

  @Test
  void aCatalogThatCannotBeMadeIsRefused() {
    try (Server server = Server.any()) {
      assertThat(project(server, "").expect(3, "apply").all())
          .contains("the metalake has no catalog db");
      assertThat(
              project(server, "backend: jdbc-mysql\nproperties: {jdbc-url: x}\n")
                  .expect(3, "apply")
                  .all())
          .contains("needs jdbc-driver, jdbc-user, jdbc-password");
      assertThat(project(server, "backend: lakehouse-icebreg\n").expect(1, "validate").all())
          .contains("Did you mean \"lakehouse-iceberg\"?");
    }
  }

  @Test
  void aRenameAndAWideningAreTwoRequestsAndResumeBetweenThem() {
    try (Server server = Server.standIn()) {
      TestProject project = project(server, iceberg(""));
      project.define("tables.yaml", "table: tmp_orders\ncolumns: {n: integer}");
      project.expect(0, "apply");
      project.define("tables.yaml", "table: orders\nwas: tmp_orders\ncolumns: {n: long}");
      server.fault(
          (call, real) ->
              call.body().toString().contains("updateColumnType")
                  ? new StandIn.Answer(0, "")
                  : real.get());
      assertThat(project.expect(1, "apply").all()).contains("unknown-outcome");
      server.fault((call, real) -> real.get());
      assertThat(project.expect(0, "apply").out())
          .contains("integer -> long")
          .doesNotContain("tmp_orders");
      assertThat(
              server.writes().stream()
                  .flatMap(call -> call.body().findValuesAsText("@type").stream()))
          .containsExactly("rename", "updateColumnType", "updateColumnType");
      assertThat(
              server
                  .get("/catalogs/db/schemas/kit_a/tables/orders")
                  .at("/table/columns/0/type")
                  .asText())
          .isEqualTo("long");
    }
  }

  @Test
  void filesetsKeepTheirPlacesThroughRenamesAndDropTheirOwnFilesOnly() throws IOException {
    Path data = folder.resolve("data");
    try (Server server = Server.any()) {
      TestProject project = project(server, "backend: fileset\nlocation: " + data + "/base\n");
      String external =
          "---\nfileset: ext\ntype: external\nlocation: "
              + Files.createDirectories(data.resolve("ext"))
              + "/\n";
      String several =
          "---\nfileset: two\ntype: managed\nlocations: {eu: '"
              + data
              + "/{{team}}/{{fileset}}'}\n"
              + "properties: {default-location-name: eu, placeholder-team: risk}\n";
      project.define(
          "tables.yaml", "fileset: a\ntype: managed\ncomment: Ours\n" + external + several);
      assertThat(project.expect(0, "apply").out())
          .contains("creates " + data + "/base/kit_a/a", "creates " + data + "/risk/two");
      Path file = Files.writeString(data.resolve("base/kit_a/a/file"), "text");

      project.configure("backend: fileset\nlocation: " + data + "/moved\n");
      project.define(
          "tables.yaml",
          "fileset: b\nwas: a\ntype: managed\nproperties: {team: x}\n"
              + external
              + several.replace("two", "both\nwas: two"));
      project.expect(0, "apply");
      assertThat(project.expect(0, "check").out()).doesNotContain("Left alone");
      TestProject importer =
          new TestProject(folder.resolve("imported"), server.connection("user: admin"));
      importer.expect(0, "import");
      importer.expect(0, "check");

      project.define(
          "tables.yaml",
          "fileset: b\ntype: managed\nlocation: /elsewhere\n"
              + external
              + several.replace("two", "both").replace("risk", "other"));
      assertThat(project.expect(3, "plan").all())
          .contains(
              "cannot change the location of a fileset",
              "cannot change the property placeholder-team");
      assertThat(file).exists();
      project.define("tables.yaml", "fileset: b\ndropped: true\n" + several.replace("two", "both"));
      assertThat(project.expect(0, "apply").out())
          .contains("deletes everything in", "its files stay in");
      assertThat(file).doesNotExist();
      assertThat(data.resolve("ext")).exists();
    }
  }

  @Test
  void twoManagedFilesetsNeverShareADirectory() {
    try (Server server =
        Server.any()
            .withCatalog(
                "fileset", Map.of("location", "file:" + folder + "/data/{{catalog}}/shared"))) {
      TestProject project = project(server, "");
      project.define("tables.yaml", "fileset: a\ntype: managed\n---\nfileset: b\ntype: managed");
      assertThat(project.expect(3, "apply").all()).contains("shared-location", "{{fileset}}");
      project.define("tables.yaml", "fileset: a\ntype: managed");
      project.expect(0, "apply");
      server.send(
          "POST",
          "/catalogs",
          "{'name':'other','type':'fileset','properties':{'location':'file:"
              + folder
              + "/other'}}");
      server.send("POST", "/catalogs/other/schemas", "{'name':'theirs','properties':{}}");
      server.send(
          "POST",
          "/catalogs/other/schemas/theirs/filesets",
          "{'name':'f','type':'managed','storageLocation':'file:"
              + folder
              + "/data/db/shared/inner'}");
      project.define("tables.yaml", "fileset: a\ndropped: true");
      assertThat(project.expect(3, "apply").all())
          .contains("dropping fileset db.kit_a.a would delete the files of fileset other.theirs.f");
    }
  }

  @Test
  void theSampleConverges() throws IOException {
    Path sample = Path.of(System.getProperty("project.root"), "samples/metalake");
    try (Server server = Server.any()) {
      TestProject project = new TestProject(folder, "");
      for (String file :
          List.of(
              "catalog.yaml",
              "catalog/governance.yaml",
              "catalog/lake/sales/orders.yaml",
              "catalog/files/raw/invoices.yaml")) {
        project.write(
            file,
            Files.readString(sample.resolve(file))
                .replace("http://127.0.0.1:8090", server.uri())
                .replace("metalake: sample", "metalake: " + server.metalake())
                .replace("/tmp/metalake-sample", folder + "/data"));
      }
      project.expect(0, "apply");
      project.expect(0, "check");
      assertThat(server.get("/tags/pii/objects").findValuesAsText("fullName"))
          .containsExactlyInAnyOrder("files.raw.invoices", "lake.sales.orders.email");
    }
  }
}
