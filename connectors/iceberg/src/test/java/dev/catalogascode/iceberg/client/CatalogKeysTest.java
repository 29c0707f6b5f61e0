package dev.catalogascode.iceberg.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.catalogascode.iceberg.engine.CatalogType;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A key that the catalog's library would pass over is refused before anything is contacted. */
class CatalogKeysTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          type: hadoop, warehose: w | Did you mean "warehouse"?
          uri: 'jdbc:sqlite:w/c.db', warehouse: w, catalog_name: prod | Did you mean "catalog-name"?
          uri: 'jdbc:sqlite:w/c.db', warehouse: w, jdbc.schema_version: V1 | Did you mean "jdbc.schema-version"?
          uri: 'jdbc:sqlite:w/c.db', warehouse: w, s3.endpiont: x | Did you mean "s3.endpoint"?
          uri: 'jdbc:sqlite:w/c.db', warehouse: w, token: x | has no key "token"
          type: hadoop, warehouse: w, uri: x | has no key "uri"
          type: hadoop, warehouse: w, hadoop-conf-dir: /no/such | hadoop-conf-dir is not a folder
          type: rest, jdbc.user: x | has no key "jdbc.user"
          type: hadoop, warehouse: w, catalog-type: hive | Write type instead
          type: hive, metastore.catalog.default: x | start with "hadoop."
          catalog-impl: com.example.Own, warehose: w | Did you mean "warehouse"?
          catalog-impl: com.example.Own, type: hadoop | name different catalogs
          """)
  void aKeyThatIsNotReadIsRefused(String connection, String message) {
    TestProject project =
        new TestProject(folder, "provider: iceberg\nconnection: {" + connection + "}\n");
    project.define("tables.yaml", "table: t\ncolumns: {id: long}");

    assertThat(project.expect(1, "apply").all()).contains("bad-connection", message);
    assertThat(folder.resolve("w")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type=rest uri header.X-Tenant prefix scope s3.endpoint s3.write.tags.a client.region",
        "type=rest rest.auth.type=sigv4 rest.signing-name rest.client.proxy.port",
        "type=rest catalog-name cache-enabled cache.expiration-interval-ms clients"
            + " default-namespace",
        "type=hive catalog-type=hive catalog-name property-version default-database",
        "type=hadoop s3.access-key s3.secret-key s3.path.style.access",
        "type=rest rest.auth.type=com.example.Auth own.key",
        "type=jdbc jdbc.user jdbc.sslpassword catalog-name hadoop.dfs.replication",
        "type=hive io-impl=org.apache.iceberg.gcp.gcs.GCSFileIO gcs.project-id",
        "catalog-impl=org.apache.iceberg.nessie.NessieCatalog uri ref authentication.type"
      })
  void aKeyThatIsReadPasses(String written) {
    Map<String, String> connection =
        Arrays.stream(written.split(" "))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[pair.length - 1]));

    assertThatNoException()
        .isThrownBy(() -> CatalogKeys.check(CatalogType.of(connection), connection));
  }
}
