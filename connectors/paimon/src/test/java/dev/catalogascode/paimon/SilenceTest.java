package dev.catalogascode.paimon;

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
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.s3a.impl.AWSClientConfig;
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
  List<DynamicTest> aCatalogOrHdfs() throws IOException, SQLException {
    try (Connection server = DriverManager.getConnection(Mariadb.url(), "root", "");
        Statement statement = server.createStatement()) {
      // In four-byte characters Paimon's keys are too long for MariaDB.
      statement.execute("CREATE DATABASE IF NOT EXISTS silent_paimon CHARACTER SET latin1");
    }
    silentAfter("FROM paimon_views", READING, Mariadb.url(), SilenceTest::database);
    silentAfter("paimon_distributed_locks (lock_id", WRITING, Mariadb.url(), SilenceTest::database);
    silentAfter("get_table_req", READING, Hive.lenientMetastore(), SilenceTest::metastore);
    silentAfter("alter_table", WRITING, Hive.lenientMetastore(), SilenceTest::metastore);
    silentAfter("getBlockLocations", READING, Hdfs.uri(), SilenceTest::hdfs);
    silentAfter("addBlock", WRITING, Hdfs.uri(), SilenceTest::hdfs);
    return SilentServer.together(runs);
  }

  @Tag("s3")
  @TestFactory
  List<DynamicTest> anObjectStore() throws IOException {
    // Hadoop would raise the limit to 15 seconds.
    AWSClientConfig.setMinimumOperationDuration(Duration.ZERO);
    silentAfter("schema-0", READING, S3.endpoint(), SilenceTest::s3);
    return SilentServer.together(runs);
  }

  private static Map<String, String> database(String url, Path own) {
    return Map.of(
        "metastore",
        "jdbc",
        "uri",
        url.replace("?", "/silent_paimon?"),
        "jdbc.user",
        "root",
        "lock.enabled",
        "true",
        "warehouse",
        own.toString());
  }

  private static Map<String, String> metastore(String uri, Path own) {
    return Map.of("metastore", "hive", "uri", uri, "warehouse", own.toString());
  }

  private static Map<String, String> hdfs(String uri, Path own) {
    return Map.of("warehouse", uri + "/" + own.getFileName());
  }

  private static Map<String, String> s3(String endpoint, Path own) {
    return Map.of(
        "warehouse",
        "s3://" + S3.BUCKET + "/" + own.getFileName(),
        "s3.endpoint",
        endpoint,
        "s3.region",
        S3.REGION,
        "s3.path.style.access",
        "true",
        "s3.access-key",
        S3.ACCESS_KEY,
        "s3.secret-key",
        S3.SECRET_KEY);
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
            "paimon",
            "paimon_",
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
