package dev.catalogascode.paimon.client;

import dev.catalogascode.hadoop.HadoopSettings;
import java.util.Map;
import org.apache.paimon.catalog.Catalog;
import org.apache.paimon.catalog.CatalogContext;
import org.apache.paimon.fs.FileIO;
import org.apache.paimon.hive.HiveCatalog;
import org.apache.paimon.hive.HiveCatalogOptions;
import org.apache.paimon.options.Options;

/** What needs Hadoop's classes, apart so that a local warehouse never loads them. */
public final class WithHadoop {

  private WithHadoop() {}

  /** Paimon's {@code s3.*} options go to Hadoop's file system for S3. */
  public static CatalogContext context(Map<String, String> connection) {
    Options options = Options.fromMap(connection);
    // Given this, Paimon would read the folder itself and pass over these settings.
    options.remove("hadoop-conf-dir");
    return CatalogContext.create(options, HadoopSettings.withS3Keys(connection));
  }

  static Catalog hiveCatalog(FileIO files, CatalogContext context, String warehouse) {
    return new HiveCatalog(
        files,
        HiveCatalog.createHiveConf(context),
        context.options().get(HiveCatalogOptions.METASTORE_CLIENT_CLASS),
        context,
        warehouse);
  }
}
