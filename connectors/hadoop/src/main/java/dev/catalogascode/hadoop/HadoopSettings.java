package dev.catalogascode.hadoop;

import dev.catalogascode.core.connector.Timeouts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Hadoop's configuration for one connection. */
public final class HadoopSettings {
  private static final String PREFIX = "hadoop.";
  private static final List<String> FILES =
      List.of("core-site.xml", "hdfs-site.xml", "hive-site.xml");

  private static final Map<String, String> S3_KEYS =
      Map.of("access-key", "access.key", "secret-key", "secret.key", "region", "endpoint.region");

  private HadoopSettings() {}

  /** Also passes the connection's {@code s3.*} keys to Hadoop's file system for S3. */
  public static Configuration withS3Keys(Map<String, String> connection) {
    Map<String, String> all = new HashMap<>(connection);
    connection.forEach(
        (key, value) -> {
          if (key.startsWith("s3.")) {
            all.putIfAbsent(
                PREFIX + "fs.s3a." + S3_KEYS.getOrDefault(key.substring(3), key.substring(3)),
                value);
          }
        });
    return of(all);
  }

  /**
   * Reads the site files of {@code hadoop-conf-dir} or HADOOP_CONF_DIR, and then every key of the
   * connection that starts with {@code hadoop.}.
   */
  public static Configuration of(Map<String, String> connection) {
    Configuration settings = new Configuration();
    String millis = Long.toString(Timeouts.of(connection).toMillis());
    // By default these clients try for a quarter of an hour.
    Map.of(
            "ipc.client.connect.timeout", millis,
            "ipc.client.connect.max.retries", "1",
            "ipc.client.connect.max.retries.on.timeouts", "0",
            "hive.metastore.connect.retries", "1",
            "hive.metastore.client.connect.retry.delay", "0s",
            "fs.s3a.attempts.maximum", "2",
            "fs.s3a.retry.limit", "2",
            "fs.s3.impl", "org.apache.hadoop.fs.s3a.S3AFileSystem")
        .forEach(settings::set);
    // A cached file system would keep the credentials of the first catalog that used its bucket.
    Stream.of("s3", "s3a")
        .forEach(scheme -> settings.setBoolean("fs." + scheme + ".impl.disable.cache", true));
    String folder = connection.getOrDefault("hadoop-conf-dir", System.getenv("HADOOP_CONF_DIR"));
    if (folder != null) {
      Configuration site = new Configuration(false);
      FILES.stream()
          .map(Path.of(folder)::resolve)
          .filter(Files::exists)
          .forEach(file -> site.addResource(new org.apache.hadoop.fs.Path(file.toUri())));
      site.forEach(entry -> settings.set(entry.getKey(), entry.getValue()));
    }
    connection.forEach(
        (key, value) -> {
          if (key.startsWith(PREFIX)) {
            settings.set(key.substring(PREFIX.length()), value);
          }
        });
    return settings;
  }
}
