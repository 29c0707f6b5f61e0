package dev.catalogascode.iceberg.client;

import dev.catalogascode.core.connector.AddOn;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.hadoop.HadoopSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;

/**
 * Reaches a file by its scheme, and loads Hadoop or the AWS client only for a location that needs
 * it.
 */
public final class AnyFiles implements FileIO, SupportsStorageCredentials {
  private static final long serialVersionUID = 1L;
  private static final String S3 = "org.apache.iceberg.aws.s3.S3FileIO";
  private static final String HADOOP = "org.apache.iceberg.hadoop.HadoopFileIO";

  private final transient Map<String, FileIO> opened = new ConcurrentHashMap<>();
  private transient Map<String, String> properties = Map.of();
  private transient List<StorageCredential> credentials = List.of();

  /** Is called by Iceberg. */
  public AnyFiles() {}

  /** Loads the add-ons behind an {@code io-impl} that the connection names. */
  static void loadNamedClasses(Map<String, String> connection) {
    String named = connection.getOrDefault(CatalogProperties.FILE_IO_IMPL, "");
    if (named.matches(".*(\\.aws\\.|Resolving).*")) {
      AddOn.S3.loadFor(AnyFiles.class);
    }
    if (named.matches(".*(\\.hadoop\\.|Resolving).*")) {
      AddOn.HADOOP.loadFor(AnyFiles.class);
    }
  }

  @Override
  public void initialize(Map<String, String> settings) {
    properties = new HashMap<>(settings);
  }

  @Override
  public Map<String, String> properties() {
    return properties;
  }

  @Override
  public void setCredentials(List<StorageCredential> vended) {
    credentials = List.copyOf(vended);
  }

  @Override
  public List<StorageCredential> credentials() {
    return credentials;
  }

  private FileIO io(String location) {
    return opened.computeIfAbsent(
        Locations.scheme(location),
        scheme -> {
          if (scheme.isEmpty()) {
            return new LocalFiles();
          } else if (scheme.equals("s3")) {
            AddOn.S3.loadFor(AnyFiles.class);
            return CatalogUtil.loadFileIO(S3, properties, null, credentials);
          }
          AddOn.HADOOP.loadFor(AnyFiles.class);
          return CatalogUtil.loadFileIO(HADOOP, properties, HadoopSettings.of(properties));
        });
  }

  @Override
  public InputFile newInputFile(String location) {
    return io(location).newInputFile(location);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return io(location).newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    io(location).deleteFile(location);
  }

  @Override
  public void close() {
    opened.values().forEach(FileIO::close);
  }
}
