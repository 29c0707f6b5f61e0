package dev.catalogascode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testserver.Hdfs;
import dev.catalogascode.testserver.Hive;
import dev.catalogascode.testserver.Mariadb;
import dev.catalogascode.testserver.S3;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each connector has only its own jars here, and must ask for any others that a catalog needs. */
@Tag("slow")
class AddOnsIT {
  private static final Path CLI = Path.of("target/catalog/bin/catalog").toAbsolutePath();

  @TempDir Path project;

  private void evolves(String provider, String connection, String schema)
      throws IOException, InterruptedException {
    String second = "\n---\ntable: db." + schema + ".u\n";
    String drop = connection.contains("type: hadoop") ? "purge" : "true";
    applies(
        provider,
        connection,
        "table: db." + schema + ".t\n",
        "columns: {id: integer}" + second + "columns: {id: integer}",
        "columns: {id: long, added: string}" + second + "dropped: " + drop);
  }

  private void applies(String provider, String connection, String head, String... definitions)
      throws IOException, InterruptedException {
    Files.writeString(
        project.resolve("catalog.yaml"),
        "version: 1\ncatalogs:\n  db:\n    provider: "
            + provider
            + "\n    connection: {"
            + connection
            + "}\n");
    Files.createDirectories(project.resolve("catalog"));
    List<String> javas = Bash.javaHomes();
    Bash bash = new Bash(project).set("CATALOG", CLI);
    for (int i = 0; i < definitions.length; i++) {
      Files.writeString(project.resolve("catalog/t.yaml"), head + definitions[i]);
      // With a second Java, the two take turns.
      bash.set("JAVA_HOME", javas.get((i + 1) % javas.size()));
      assertThat(bash.quietly("\"$CATALOG\" apply --yes")).contains("Applied");
    }
  }

  @Test
  void paimonNeedsNoneOnLocalFiles() throws Exception {
    evolves("paimon", "metastore: jdbc, uri: 'jdbc:sqlite:catalog.db', warehouse: data", "s");
  }

  @Test
  void paimonNeedsHadoopForOrc() throws Exception {
    applies(
        "paimon",
        "warehouse: data",
        "table: db.s.t\n",
        "format: orc\ncolumns: {id: integer}",
        "format: orc\ncolumns: {id: long}",
        "dropped: true");
  }

  @Tag("s3")
  @Test
  void filesetsOnS3AndHdfs() throws Exception {
    applies(
        "fileset",
        "s3.path.style.access: true, s3.region: %s, s3.access-key: %s, s3.secret-key: %s, s3.endpoint: '%s'"
            .formatted(S3.REGION, S3.ACCESS_KEY, S3.SECRET_KEY, S3.endpoint()),
        "fileset: db.s.f\n",
        "type: managed\ndefault-location-name: a\nlocations: {a: 's3a://%s/cli-fileset', b: '%s/cli-fileset'}"
            .formatted(S3.BUCKET, Hdfs.uri()),
        "dropped: true");
  }

  @Test
  void mysqlNeedsNone() throws Exception {
    evolves("mysql", "user: root, url: '" + Mariadb.url() + "'", "cli_mysql");
  }

  @Test
  void hiveNeedsNone() throws Exception {
    evolves(
        "hive",
        "url: '%s', metastore: '%s'".formatted(Hive.server(), Hive.metastore()),
        "cli_hive");
  }

  @ParameterizedTest
  @CsvSource({"iceberg,type", "paimon,metastore"})
  void onAMetastore(String provider, String key) throws Exception {
    evolves(provider, key + ": hive, uri: '" + Hive.metastore() + "'", "cli_" + provider);
  }

  @ParameterizedTest
  @CsvSource({
    "iceberg,'type: hadoop'",
    "iceberg,uri: jdbc:sqlite:catalog.db",
    "paimon,'metastore: filesystem'"
  })
  void onHdfs(String provider, String setting) throws Exception {
    evolves(
        provider, setting + ", warehouse: '" + Hdfs.uri() + "/" + project.getFileName() + "'", "s");
  }

  @Tag("s3")
  @ParameterizedTest
  @CsvSource({
    "iceberg,'uri: jdbc:sqlite:catalog.db, client.region: %s, s3.path-style-access: true,"
        + " s3.access-key-id: %s, s3.secret-access-key: %s'",
    "paimon,'s3.region: %s, s3.path.style.access: true, s3.access-key: %s, s3.secret-key: %s'"
  })
  void onS3(String provider, String settings) throws Exception {
    evolves(
        provider,
        settings.formatted(S3.REGION, S3.ACCESS_KEY, S3.SECRET_KEY)
            + ", s3.endpoint: '"
            + S3.endpoint()
            + "', warehouse: 's3://"
            + S3.BUCKET
            + "/"
            + project.getFileName()
            + "'",
        "s");
  }
}
