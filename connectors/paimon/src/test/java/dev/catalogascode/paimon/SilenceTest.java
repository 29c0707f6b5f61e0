package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.catalogascode.testkit.SilentServer;
import dev.catalogascode.testserver.CuttingProxy;
import dev.catalogascode.testserver.Hdfs;
import dev.catalogascode.testserver.Hive;
import dev.catalogascode.testserver.Mariadb;
import dev.catalogascode.testserver.S3;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server that falls silent during an inspection or a step. */
@Tag("slow")
@Timeout(300)
class SilenceTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "FROM paimon_views, unreachable",
    "paimon_distributed_locks (lock_id, unknown-outcome"
  })
  void aDatabase(String request, String code) throws IOException, SQLException {
    try (Connection server = DriverManager.getConnection(Mariadb.url(), "root", "");
        Statement statement = server.createStatement()) {
      // In four-byte characters Paimon's keys are too long for MariaDB.
      statement.execute("CREATE DATABASE IF NOT EXISTS silent_paimon CHARACTER SET latin1");
    }
    try (CuttingProxy proxy = new CuttingProxy(Mariadb.url())) {
      Map<String, String> connection =
          Map.of(
              "metastore",
              "jdbc",
              "uri",
              proxy.address().replace("?", "/silent_paimon?"),
              "jdbc.user",
              "root",
              "lock.enabled",
              "true",
              "warehouse",
              folder.toString());
      SilentServer.endsTheRun(
          folder, "paimon", "paimon_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }

  @ParameterizedTest
  @CsvSource({"get_table_req, unreachable", "alter_table, unknown-outcome"})
  void aMetastore(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(Hive.lenientMetastore())) {
      Map<String, String> connection =
          Map.of("metastore", "hive", "uri", proxy.address(), "warehouse", folder.toString());
      SilentServer.endsTheRun(
          folder, "paimon", "paimon_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }

  @ParameterizedTest
  @CsvSource({"getBlockLocations, unreachable", "addBlock, unknown-outcome"})
  void hdfs(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(Hdfs.uri())) {
      Map<String, String> connection =
          Map.of("warehouse", proxy.address() + "/" + folder.getFileName());
      SilentServer.endsTheRun(
          folder,
          "paimon",
          "paimon_",
          connection,
          () -> {
            proxy.fallSilentAfter(request);
            // Hadoop would hand out the first run's client again, with that run's limit.
            assertThatNoException()
                .isThrownBy(
                    () -> FileSystem.get(URI.create(proxy.address()), new Configuration()).close());
          },
          code);
    }
  }

  @Tag("s3")
  @ParameterizedTest
  @CsvSource({"schema-0, unreachable"})
  void s3(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(S3.endpoint())) {
      Map<String, String> connection =
          Map.of(
              "warehouse",
              "s3://" + S3.BUCKET + "/" + folder.getFileName(),
              "s3.endpoint",
              proxy.address(),
              "s3.region",
              S3.REGION,
              "s3.path.style.access",
              "true",
              "s3.access-key",
              S3.ACCESS_KEY,
              "s3.secret-key",
              S3.SECRET_KEY);
      SilentServer.endsTheRun(
          folder, "paimon", "paimon_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }
}
