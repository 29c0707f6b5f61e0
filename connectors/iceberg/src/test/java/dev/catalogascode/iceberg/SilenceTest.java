package dev.catalogascode.iceberg;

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
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A server that falls silent during an inspection or a step. */
@Tag("slow")
@Timeout(300)
class SilenceTest {
  @TempDir Path folder;

  @Test
  void aTokenEndpoint() throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(RestServer.URI + "/v1/oauth/tokens")) {
      Engines.rest(folder, folder.toString(), Map.of());
      SilentServer.endsTheRun(
          folder,
          "iceberg",
          "kit_",
          Map.of(
              "uri",
              RestServer.URI,
              "credential",
              "id:canary",
              "oauth2-server-uri",
              proxy.address()),
          () -> proxy.fallSilentAfter("POST"),
          "unreachable");
    }
  }

  @ParameterizedTest
  @CsvSource({"/tables/t, unreachable", "add-schema, unknown-outcome"})
  void aRestCatalog(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(RestServer.URI)) {
      Engines.rest(folder, folder.toString(), Map.of());
      Map<String, String> connection = Map.of("uri", proxy.address());
      SilentServer.endsTheRun(
          folder, "iceberg", "kit_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "SELECT * FROM iceberg_tables, unreachable",
    "UPDATE iceberg_tables, unknown-outcome"
  })
  void aDatabase(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(Mariadb.url())) {
      Map<String, String> connection =
          Map.of(
              "uri",
              proxy.address().replace("?", "/silent_iceberg?createDatabaseIfNotExist=true&"),
              "jdbc.user",
              "root",
              "warehouse",
              folder.toString());
      SilentServer.endsTheRun(
          folder, "iceberg", "kit_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }

  @ParameterizedTest
  @CsvSource({"get_table_req, unreachable", "alter_table, unknown-outcome"})
  void aMetastore(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(Hive.lenientMetastore())) {
      Map<String, String> connection =
          Map.of("uri", proxy.address(), "warehouse", folder.toString());
      SilentServer.endsTheRun(
          folder, "iceberg", "kit_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }

  @ParameterizedTest
  @CsvSource({"getBlockLocations, unreachable", "addBlock, unknown-outcome"})
  void hdfs(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(Hdfs.uri())) {
      Map<String, String> connection = new HashMap<>(IcebergEngine.jdbc(folder));
      connection.put("warehouse", proxy.address() + "/" + folder.getFileName());
      SilentServer.endsTheRun(
          folder,
          "iceberg",
          "kit_",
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
  @CsvSource({"GET /, unreachable", "PUT /, unknown-outcome"})
  void s3(String request, String code) throws IOException {
    try (CuttingProxy proxy = new CuttingProxy(S3.endpoint())) {
      Map<String, String> connection = new HashMap<>(IcebergEngine.jdbc(folder));
      connection.putAll(
          Map.of(
              "warehouse",
              "s3://" + S3.BUCKET + "/" + folder.getFileName(),
              "s3.endpoint",
              proxy.address(),
              "client.region",
              S3.REGION,
              "s3.path-style-access",
              "true",
              "s3.access-key-id",
              S3.ACCESS_KEY,
              "s3.secret-access-key",
              S3.SECRET_KEY));
      SilentServer.endsTheRun(
          folder, "iceberg", "kit_", connection, () -> proxy.fallSilentAfter(request), code);
    }
  }
}
