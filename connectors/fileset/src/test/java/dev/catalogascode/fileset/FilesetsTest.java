package dev.catalogascode.fileset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.FilesCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import dev.catalogascode.testserver.Hdfs;
import dev.catalogascode.testserver.S3;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilesetsTest {
  private static final String MANAGED = "fileset: f\ntype: managed\n";
  private static final String LAYOUT =
      "layout: {scheme: 'hourly,z2-2bits', attributes: {at: Date, position: Point}}\n";

  @TempDir Path root;
  private TestProject project;

  @BeforeEach
  void start() {
    project = new TestProject(root, "provider: fileset\n");
    project.configure("location: data\n");
  }

  private String apply(int exitCode, String definitions, String... allowed) {
    project.define("tables.yaml", definitions);
    String output = project.expect(exitCode, "apply", allowed).all();
    if (exitCode == 0) {
      project.expect(0, "check");
    }
    return output;
  }

  private String files(String name, Map<String, String> filters, String... record) {
    return project.run(new FilesCommand(name, filters, List.of(record)), new Options(root)).all();
  }

  @Test
  void aPathThatDoesNotExistIsToldFromAnEmptyOne() {
    apply(0, MANAGED + "\n---\nfileset: e\ntype: external\nlocation: nowhere\n");
    assertThat(files("f", Map.of())).contains("0 files").doesNotContain("warning");
    assertThat(files("gvfs://fileset/db/kit_a/f/typo", Map.of()))
        .contains("warning[no-such-path]: fileset db.kit_a.f has no file or directory typo");
    assertThat(files("e", Map.of())).contains("the location of fileset db.kit_a.e does not exist");
  }

  @Test
  void aManagedOneKeepsItsFilesThroughARenameAndLosesThemOnDrop() {
    assertThat(apply(0, MANAGED)).contains("./data/kit_a/f");
    project.write("data/kit_a/f/a/x.txt", "12345");

    assertThat(apply(0, "fileset: g\nwas: f\ntype: managed\ncomment: New\n"))
        .contains("its files stay in ./data/kit_a/f");
    assertThat(files("g", Map.of())).contains("a/x.txt", "1 file, 5 bytes");
    assertThat(files("gvfs://fileset/db/kit_a/g/a/x.txt", Map.of())).contains("  a/x.txt\n");
    assertThat(files("gvfs://fileset/db/kit_a/g/../h", Map.of())).contains("leads out of");
    assertThat(apply(3, "fileset: g\ntype: managed\n---\n" + MANAGED)).contains("shared-location");
    assertThat(apply(3, "")).contains("deletes-data");
    assertThat(root.resolve("data/kit_a/f/a/x.txt")).exists();

    apply(0, "fileset: g\ndropped: true\n");
    assertThat(root.resolve("data/kit_a/f")).doesNotExist();
  }

  @Test
  void anExternalOneIsNeverTouched() {
    project.write("theirs/x.txt", "1");
    apply(
        0,
        "fileset: f\ntype: external\nlocation: theirs\n"
            + LAYOUT
            + "---\nfileset: g\ntype: external\n");

    apply(0, "");

    assertThat(root.resolve("theirs").toFile().list()).containsExactly("x.txt");
    assertThat(root.resolve("data")).doesNotExist();
  }

  @Test
  void filesThatAreThereAlreadyNeedAcceptance() {
    project.write("data/kit_a/f/x.txt", "1");
    assertThat(apply(3, MANAGED))
        .contains("there are files at the location", "deletes-data existing files");
    apply(0, "fileset: f\ntype: external\n");
    assertThat(apply(3, MANAGED)).contains("there are files at the location");
    apply(0, MANAGED + "accept: [deletes-data existing files]\n");

    assertThat(root.resolve("data/kit_a/f/x.txt")).exists();
  }

  @Test
  void locationsResolveNameByName() {
    project.configure("location: data\nproperties: {location-eu: eu, location-us: us}\n");
    apply(
        0,
        """
        schema: db.kit_a
        location: "base/{{catalog}}/{{schema}}/{{project}}/{{fileset}}"
        locations: {us: america}
        ---
        fileset: f
        type: managed
        locations: {own: mine}
        default-location-name: us
        properties: {placeholder-project: p1}
        """);

    assertThat(List.of("base/db/kit_a/p1/f", "eu/kit_a/f", "america/f", "mine"))
        .allSatisfy(path -> assertThat(root.resolve(path)).isDirectory());
    assertThat(files("f", Map.of())).contains("america/f (default)");
  }

  @Test
  void locationsAreFixedAlsoThroughAParent() {
    apply(0, MANAGED + "properties: {placeholder-x: a}\n");
    assertThat(apply(3, MANAGED + "properties: {placeholder-x: b}\n"))
        .contains("cannot change the property placeholder-x");
    project.configure("location: elsewhere\n");

    assertThat(apply(3, MANAGED + "properties: {placeholder-x: a}\n"))
        .contains("cannot change the location");
    assertThat(root.resolve("elsewhere")).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          location: "d/{{project}}" | {{project}} has no value
          location: "d/{{p}}";properties: {placeholder-p: ../up} | could lead out
          location: . | the project's own files
          location: catalog/files | the project's own files
          location: .git | the project's own files
          location: .catalog/local | the project's own files
          location: "s3a://bucket/" | the whole file system
          location: "s3a://bucket/a/../b" | is not a location
          locations: {a: x, b: y} | needs a default
          default-location-name: z | there is no location "z"
          location: d;---;fileset: g;type: managed;location: d/inner | lies inside that of
          location: d;---;fileset: g;type: external;location: ./d/ | is also that of
          """)
  void aDangerousLocationIsRefusedWithNoConnection(String lines, String message) {
    project.define("tables.yaml", MANAGED + lines.replace(';', '\n'));

    assertThat(project.expect(1, "validate").all()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          validate | properties: {location: data} | | on the catalog itself
          apply | properties: {location: data} | | on the catalog itself
          apply | connection: {location: data} | | on the catalog itself
          apply | connection: {warehouse: data} | | on the catalog itself
          apply | connection: {timeoutSecond: 5} | | Did you mean "timeoutSeconds"
          apply | connection: {timeoutSeconds: soon} | | not a whole number
          apply | connection: {s3.endpont: x} | | Did you mean "s3.endpoint"
          apply | properties: {s3-endpoint: x} | | does not read the property "s3-endpoint"
          apply | properties: {placeholder-x: y} | | does not read the property "placeholder-x"
          apply | location: a;properties: {location-unknown: b} | | on the catalog itself
          apply | | properties: {location: data} | "location" has no effect
          apply | | properties: {storageLocation: data} | "storageLocation" has no effect
          apply | | location: a;properties: {location-unknown: b} | has no effect
          apply | | properties: {placeholder-schema: x} | always the name
          apply | | ---;schema: db.kit_a;properties: {location: data} | no effect on schema
          apply | | ---;schema: db.kit_a;properties: {placeholder-x: y} | do not inherit
          apply | | ---;schema: db.kit_a;properties: {default-location-name: y} | do not inherit
          """)
  void aKeyThatNothingReadsIsRefused(String command, String catalog, String lines, String message) {
    project.configure(catalog == null ? "" : catalog.replace(';', '\n'));
    project.define("tables.yaml", MANAGED + (lines == null ? "" : lines.replace(';', '\n')));

    assertThat(project.expect(1, command).all()).contains(message);
    assertThat(root.resolve(".catalog/local/db")).doesNotExist();
  }

  @Test
  void aLinkHidesNoneOfTheProjectsFiles() throws IOException {
    Files.createSymbolicLink(root.resolve("here"), root);

    assertThat(apply(1, MANAGED + "location: here/catalog\n")).contains("the project's own files");
  }

  @Test
  void aSilentHdfsIsGivenUp() throws IOException {
    givesUp("hdfs://127.0.0.1:%d/data", "");
  }

  @Tag("s3")
  @Test
  void aSilentS3IsGivenUp() throws IOException {
    givesUp(
        "s3a://bucket/data",
        ", s3.path.style.access: true, s3.region: us-east-1, s3.access-key: id, s3.secret-key:"
            + " unused-secret, s3.endpoint: 'http://127.0.0.1:%d'");
  }

  private void givesUp(String location, String connection) throws IOException {
    // The system accepts connections on its behalf, and nothing ever answers.
    try (ServerSocket silent = new ServerSocket(0, 50, InetAddress.getByName("127.0.0.1"))) {
      project.configure(
          ("location: " + location + "\nconnection: {timeoutSeconds: 1" + connection + "}\n")
              .formatted(silent.getLocalPort()));

      assertThat(apply(1, MANAGED + "---\nfileset: g\ntype: managed\n"))
          .contains("gave no answer within 1 s (timeoutSeconds)");
    }
  }

  @Test
  void aDropFollowsNoLink() throws IOException {
    apply(0, MANAGED);
    project.write("precious/x.txt", "1");
    Files.createSymbolicLink(root.resolve("data/kit_a/f/link"), root.resolve("precious"));
    assertThat(files("gvfs://fileset/db/kit_a/f/link", Map.of())).contains("leads out of");
    apply(0, "fileset: f\ndropped: true\n");

    assertThat(root.resolve("data/kit_a/f")).doesNotExist();
    assertThat(root.resolve("precious/x.txt")).exists();
  }

  @Test
  void aLinkHidesNoOverlap() throws IOException {
    apply(0, MANAGED);
    Files.createSymbolicLink(root.resolve("alias"), root.resolve("data/kit_a/f"));

    assertThat(apply(1, MANAGED + "---\nfileset: g\ntype: managed\nlocation: alias/g\n"))
        .contains("lies inside that of fileset db.kit_a.f");
  }

  @Test
  void callingItExternalWhileDroppingItDeletesNothing() {
    apply(0, MANAGED);
    project.write("data/kit_a/f/x.txt", "1");
    String dropped = "fileset: f\ntype: external\ndropped: true\n";
    assertThat(apply(3, dropped)).contains("deletes-data");
    apply(0, "fileset: f\ntype: external\n");
    apply(0, dropped);

    assertThat(root.resolve("data/kit_a/f/x.txt")).exists();
  }

  @Test
  void filesInAnyLocationFixTheLayout() {
    String two = MANAGED + "locations: {us: us}\ndefault-location-name: unknown\n";
    apply(0, two + LAYOUT);
    project.write("us/f/2026/01/31/12/2_W1.parquet", "1");

    assertThat(apply(3, two + LAYOUT.replace("hourly", "daily"))).contains("layout-in-use");
  }

  @Test
  void aLayoutIsWrittenSelectsFilesAndIsThenFixed() {
    apply(0, MANAGED + LAYOUT.replace("hourly", "daily"));
    assertThat(apply(0, MANAGED + LAYOUT))
        .contains("f/2026/01/31/12/2_W<id>.parquet", "96 partitions a day");
    assertThat(project.read("data/kit_a/f/f/metadata.json"))
        .isEqualTo("{\"name\":\"file\",\"options\":{\"render\":\"compact\"}}\n");
    assertThat(project.read("data/kit_a/f/f/metadata/storage.json"))
        .contains(
            "\"scheme\":\"hourly,z2-2bits\"",
            "\"type-name\":\"f\"",
            "{\"default\":\"true\",\"name\":\"position\",\"srid\":\"4326\",\"type\":\"Point\"}");
    List.of("12/2_W1", "12/3_W2", "13/2_W3")
        .forEach(file -> project.write("data/kit_a/f/f/2021/01/03/" + file + ".parquet", "x"));

    assertThat(files("f", Map.of(), "at=2021-01-03T12:00:00Z", "position=POINT(-75 38)"))
        .isEqualTo("2021/01/03/12/2\n");
    assertThat(
            files(
                "f",
                Map.of(
                    "from",
                    "2021-01-03T12:00Z",
                    "to",
                    "2021-01-03T12:30Z",
                    "bbox",
                    "-80,30,-70,40")))
        .contains("partition 2021/01/03/12/2", "2_W1", "1 file,");
    assertThat(apply(3, MANAGED + LAYOUT.replace("hourly", "daily"))).contains("layout-in-use");
    assertThat(apply(3, MANAGED)).contains("layout-in-use");
    assertThat(apply(0, MANAGED + LAYOUT.replace("z2-2bits'", "z2', z2-resolution: 2")))
        .contains("Nothing to do");
  }

  @Test
  void importReadsTheLayoutBack() throws IOException {
    apply(0, MANAGED + LAYOUT + "comment: Where\n");
    Files.delete(root.resolve("catalog/db/kit_a/tables.yaml"));
    project.expect(0, "import");

    assertThat(project.read("catalog/db/kit_a/f.yaml"))
        .contains("hourly,z2-2bits", "at:Date,position:Point", "./data/kit_a/f", "Where");
    project.expect(0, "check");
  }

  @Test
  void onHdfs() {
    livesAt("", Hdfs.uri() + "/" + root.getFileName());
  }

  @Tag("s3")
  @Test
  void onS3() {
    livesAt(
        "s3.path.style.access: true, s3.region: %s, s3.access-key: %s, s3.secret-key: %s, s3.endpoint: '%s'"
            .formatted(S3.REGION, S3.ACCESS_KEY, S3.SECRET_KEY, S3.endpoint()),
        "s3a://" + S3.BUCKET + "/" + root.getFileName());
  }

  /** An external fileset above the managed one shows what the file system holds. */
  private void livesAt(String connection, String base) {
    project.configure("location: " + base + "\nconnection: {" + connection + "}\n");
    String above = "---\nfileset: all\ntype: external\nlocation: " + base + "\n";
    apply(0, MANAGED + LAYOUT + above);
    assertThat(files("all", Map.of())).contains("  kit_a/f/f/metadata.json", "2 files");

    TestProject other = new TestProject(root.resolve("other"), "provider: fileset\n");
    other.configure("connection: {" + connection + "}\n");
    for (String path : List.of("", "/kit_a/f", "/kit_a/f/inner")) {
      other.define("tables.yaml", MANAGED + "location: " + base + path + "\n");
      assertThat(other.expect(3, "apply", "deletes-data").all())
          .contains("belongs to fileset db.kit_a.f of the project " + root.getFileName());
    }

    project.loseStore();
    assertThat(apply(3, MANAGED + above)).contains("there are files at the location");
    apply(0, MANAGED + LAYOUT + above);
    apply(0, "fileset: f\ndropped: true\n" + above);
    assertThat(files("gvfs://fileset/db/kit_a/all/kit_a/f", Map.of())).contains("no-such-path");
  }
}
