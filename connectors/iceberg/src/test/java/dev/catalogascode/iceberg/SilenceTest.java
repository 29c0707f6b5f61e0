package dev.catalogascode.iceberg;

import dev.catalogascode.testkit.SilentServer;
import dev.catalogascode.testserver.CuttingProxy;
import dev.catalogascode.testserver.Hdfs;
import dev.catalogascode.testserver.Hive;
import dev.catalogascode.testserver.Mariadb;
import dev.catalogascode.testserver.S3;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** A server that falls silent during an inspection or a step. */
@Tag("slow")
class SilenceTest {
  private static final String READING = "unreachable";
  private static final String WRITING = "unknown-outcome";

  @TempDir Path folder;

  private final List<CuttingProxy> proxies = new ArrayList<>();
  private final Map<String, Runnable> runs = new LinkedHashMap<>();

  @TestFactory
  List<DynamicTest> aCatalogOrHdfs() throws IOException {
    Engines.rest(folder, folder.toString(), Map.of());
    silentAfter("POST", READING, RestServer.URI + "/v1/oauth/tokens", SilenceTest::tokens);
    silentAfter("/tables/t", READING, RestServer.URI, (uri, own) -> Map.of("uri", uri));
    silentAfter("add-schema", WRITING, RestServer.URI, (uri, own) -> Map.of("uri", uri));
    silentAfter("SELECT * FROM iceberg_tables", READING, Mariadb.url(), SilenceTest::database);
    silentAfter("UPDATE iceberg_tables", WRITING, Mariadb.url(), SilenceTest::database);
    silentAfter("get_table_req", READING, Hive.lenientMetastore(), SilenceTest::metastore);
    silentAfter("alter_table", WRITING, Hive.lenientMetastore(), SilenceTest::metastore);
    silentAfter("getBlockLocations", READING, Hdfs.uri(), SilenceTest::hdfs);
    silentAfter("addBlock", WRITING, Hdfs.uri(), SilenceTest::hdfs);
    return SilentServer.together(runs);
  }

  @Tag("s3")
  @TestFactory
  List<DynamicTest> anObjectStore() throws IOException {
    silentAfter("GET /", READING, S3.endpoint(), SilenceTest::s3);
    silentAfter("PUT /", WRITING, S3.endpoint(), SilenceTest::s3);
    return SilentServer.together(runs);
  }

  private static Map<String, String> tokens(String uri, Path own) {
    return Map.of("uri", RestServer.URI, "credential", "id:canary", "oauth2-server-uri", uri);
  }

  private static Map<String, String> database(String url, Path own) {
    String uri = url.replace("?", "/silent_iceberg?createDatabaseIfNotExist=true&");
    return Map.of("uri", uri, "jdbc.user", "root", "warehouse", own.toString());
  }

  private static Map<String, String> metastore(String uri, Path own) {
    // Each further look for a lost commit would only wait again.
    String looks = "table-default.commit.status-check.num-retries";
    return Map.of("uri", uri, "warehouse", own.toString(), looks, "0");
  }

  private static Map<String, String> hdfs(String uri, Path own) {
    Map<String, String> connection = new HashMap<>(IcebergEngine.jdbc(own));
    connection.put("warehouse", uri + "/" + own.getFileName());
    return connection;
  }

  private static Map<String, String> s3(String endpoint, Path own) {
    Map<String, String> connection = new HashMap<>(IcebergEngine.jdbc(own));
    connection.put("warehouse", "s3://" + S3.BUCKET + "/" + own.getFileName());
    connection.put("s3.endpoint", endpoint);
    connection.put("client.region", S3.REGION);
    connection.put("s3.path-style-access", "true");
    connection.put("s3.access-key-id", S3.ACCESS_KEY);
    connection.put("s3.secret-access-key", S3.SECRET_KEY);
    return connection;
  }

  private void silentAfter(
      String request,
      String code,
      String server,
      BiFunction<String, Path, Map<String, String>> connection)
      throws IOException {
    CuttingProxy proxy = new CuttingProxy(server);
    proxies.add(proxy);
    Path own = Files.createTempDirectory(folder, "run");
    runs.put(
        request,
        SilentServer.prepare(
            own,
            "iceberg",
            "kit_",
            connection.apply(proxy.address(), own),
            () -> proxy.fallSilentAfter(request),
            code));
    if (server.startsWith("hdfs:")) {
      // Hadoop would hand out the first run's client again, with that run's limit.
      FileSystem.get(URI.create(proxy.address()), new Configuration()).close();
    }
  }

  @AfterEach
  void closeProxies() throws IOException {
    for (CuttingProxy proxy : proxies) {
      proxy.close();
    }
  }
}
