package dev.catalogascode.paimon.client;

import dev.catalogascode.core.connector.ConnectionKeys;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.diagnostic.Suggestions;
import dev.catalogascode.paimon.engine.MetastoreType;
import java.util.List;
import java.util.Map;
import org.apache.paimon.catalog.CatalogFactory;
import org.apache.paimon.factories.FactoryUtil;

/** The options that each kind of catalog reads. Paimon itself passes over any other. */
final class CatalogKeys {
  private static final String ANY_CATALOG =
      """
      type metastore warehouse timeoutSeconds table.type table-default.* case-sensitive
      lock.enabled lock.type lock-check-max-sleep lock-acquire-timeout cache-enabled cache.*
      local-cache.* sync-all-properties format-table.enabled catalog-options-table.enabled
      resolving-file-io.enabled file-io.* security.kerberos.* security.hadoop.*
      hadoop.* hadoop-conf-dir hadoop-conf-loader hadoop-load-default-config s3a.* fs.s3a.*
      s3.* s3.endpoint s3.region s3.access-key s3.access.key s3.access-key-id s3.secret-key
      s3.secret.key s3.path.style.access s3.path-style-access allow-upper-case user-agent.*
      """;

  /** These tune an engine's session, and come along when its settings are copied. */
  private static final String HARMLESS =
      """
      default-database defaultDatabase disable-create-table-in-default-db property-version
      client-pool-size
      """;

  private static final Map<MetastoreType, String> OWN =
      Map.of(
          MetastoreType.FILESYSTEM,
          "",
          MetastoreType.JDBC,
          "uri jdbc.* catalog-key lock-key-max-length upgrade",
          // This catalog hands every option to the metastore's client.
          MetastoreType.HIVE,
          """
          uri hive-conf-dir hive.* metastore.* fs.* dfs.* location-in-properties
          alter-table-cascade client-pool-cache.*
          """,
          MetastoreType.OTHER,
          "uri token token.provider prefix header.* dlf.* *");

  private CatalogKeys() {}

  static void check(MetastoreType type, Map<String, String> connection) {
    if (!connection.getOrDefault("type", "paimon").equals("paimon")) {
      throw ConnectionKeys.bad(
          "Paimon does not read the connection's type", "Name the kind of catalog in metastore.");
    }
    String word = connection.getOrDefault("metastore", "filesystem");
    if (type == MetastoreType.OTHER) {
      List<String> known =
          FactoryUtil.discoverIdentifiers(CatalogKeys.class.getClassLoader(), CatalogFactory.class);
      if (!known.contains(word)) {
        throw ConnectionKeys.bad(
            "Paimon has no metastore " + word,
            Suggestions.didYouMean(
                word,
                List.of("filesystem", "jdbc", "hive", "rest"),
                "Write filesystem, jdbc, hive or rest, or put its jars under libraries."));
      }
    }
    // The plug-in of another file system reads options of its own.
    String scheme = Locations.scheme(connection.getOrDefault("warehouse", ""));
    String plugIn = scheme.matches("|hdfs|viewfs|s3") ? "" : " fs.* azure.* " + scheme + ".*";
    // A lock of another kind of catalog takes that one's options.
    String lock = connection.containsKey("lock.type") ? " uri jdbc.* catalog-key" : "";
    ConnectionKeys.check(
        word + " catalog's",
        connection.keySet(),
        List.of((ANY_CATALOG + HARMLESS + OWN.get(type) + plugIn + lock).split("\\s+")),
        "Paimon would not read it. Remove it, or check the connection's metastore. Hadoop's"
            + " settings start with \"hadoop.\".");
  }
}
