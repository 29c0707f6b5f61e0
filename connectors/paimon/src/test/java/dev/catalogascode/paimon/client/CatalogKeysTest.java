package dev.catalogascode.paimon.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.catalogascode.paimon.engine.MetastoreType;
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
          warehose: w | Did you mean "warehouse"?
          warehouse: w, metastor: jdbc | Did you mean "metastore"?
          warehouse: w, metastore: hvie | Did you mean "hive"?
          warehouse: w, uri: x | has no key "uri"
          warehouse: w, type: hive | Name the kind of catalog in metastore
          warehouse: w, s3.endpiont: x | Did you mean "s3.endpoint"?
          metastore: jdbc, uri: 'jdbc:sqlite:w/c.db', warehouse: w, catalog_key: a | Did you mean "catalog-key"?
          metastore: hive, jdbc.user: x | has no key "jdbc.user"
          """)
  void aKeyThatIsNotReadIsRefused(String connection, String message) {
    TestProject project =
        new TestProject(folder, "provider: paimon\nconnection: {" + connection + "}\n");
    project.define("tables.yaml", "table: t\ncolumns: {id: long}");

    assertThat(project.expect(1, "apply").all()).contains("bad-connection", message);
    assertThat(folder.resolve("w")).doesNotExist();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "type=paimon warehouse table-default.bucket s3.access-key hadoop.dfs.replication",
        "warehouse allow-upper-case user-agent.module default-database client-pool-size",
        "warehouse=oss://b/w fs.oss.endpoint",
        "metastore=jdbc uri jdbc.user catalog-key lock.enabled",
        "metastore=hive uri hive-conf-dir hive.metastore.sasl.enabled",
        "metastore=rest uri token.provider dlf.region header.X"
      })
  void aKeyThatIsReadPasses(String written) {
    Map<String, String> connection =
        Arrays.stream(written.split(" "))
            .map(pair -> pair.split("=", 2))
            .collect(Collectors.toMap(pair -> pair[0], pair -> pair[pair.length - 1]));

    assertThatNoException()
        .isThrownBy(() -> CatalogKeys.check(MetastoreType.of(connection), connection));
  }
}
