package dev.catalogascode.gravitino.engine;

import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Settings;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of catalogs, schemas, tables and views. On the wire all but the comment are
 * properties.
 */
public record Options(Backend backend, ObjectKind kind) {
  private static final String LOCATION = "location";
  private static final String FORMAT = "format";
  private static final String HIVE_TYPE = "table-type";
  private static final String HIVE_EXTERNAL = "EXTERNAL_TABLE";
  private static final List<String> HIVE_FORMATS =
      List.of(
          "orc", "parquet", "avro", "json", "csv", "regex", "rcfile", "sequencefile", "textfile");
  private static final Member CODEC = Member.property("write.parquet.compression-codec");

  /** Returns the settings as a comment and properties. */
  public Settings toWire(Settings settings) {
    Map<String, String> properties = new HashMap<>(settings.properties());
    if (settings.location() != null) {
      if (kind == ObjectKind.TABLE && !backend.isIn("iceberg hive other")) {
        throw backend.cannot(Member.LOCATION, "give a table a location", "");
      }
      properties.put(LOCATION, settings.location());
    }
    if (kind == ObjectKind.TABLE) {
      String format =
          settings.format() == null && backend.isIn("iceberg hive")
              ? properties.remove(FORMAT)
              : settings.format();
      if (format != null) {
        putFormat(format.toLowerCase(Locale.ROOT), properties);
      }
      if (settings.external()) {
        if (backend != Backend.HIVE) {
          throw backend.cannot(Member.EXTERNAL, "make a table external", "");
        }
        properties.put(HIVE_TYPE, HIVE_EXTERNAL);
      }
    }
    return Settings.of(settings.comment(), properties);
  }

  private void putFormat(String format, Map<String, String> properties) {
    List<String> known = backend == Backend.HIVE ? HIVE_FORMATS : HIVE_FORMATS.subList(0, 3);
    if (backend != Backend.OTHER && (backend.isJdbc() || !known.contains(format))) {
      throw backend.cannot(Member.FORMAT, "store a table as " + format, "hive");
    }
    switch (backend) {
      // Gravitino takes Iceberg's "format", and ignores it.
      case ICEBERG -> properties.put("write.format.default", format);
      case PAIMON -> properties.put("file.format", format);
      default -> properties.put(FORMAT, format.toUpperCase(Locale.ROOT));
    }
  }

  /** Is the inverse of {@link #toWire}, as far as the backend has such settings. */
  public Settings fromWire(Settings wire) {
    Map<String, String> properties = new HashMap<>(wire.properties());
    String location = properties.remove(LOCATION);
    if (backend != Backend.HIVE || kind != ObjectKind.TABLE) {
      return new Settings(wire.comment(), location, null, false, properties);
    }
    boolean external = HIVE_EXTERNAL.equalsIgnoreCase(properties.remove(HIVE_TYPE));
    String classes =
        Stream.of(
                properties.remove(FORMAT),
                properties.get("serde-lib"),
                properties.get("input-format"))
            .filter(Objects::nonNull)
            .map(name -> name.replaceFirst(".*\\.", "").toLowerCase(Locale.ROOT))
            .collect(Collectors.joining(" "));
    return new Settings(
        wire.comment(),
        location,
        HIVE_FORMATS.stream()
            .filter(format -> classes.contains(format.replace("textfile", "text")))
            .findFirst()
            .orElse(null),
        external,
        properties);
  }

  /** Returns what a setting returns to when the files stop declaring it. */
  public Map<Member, String> defaults() {
    return backend == Backend.ICEBERG && kind == ObjectKind.TABLE
        ? Map.of(CODEC, "zstd")
        : Map.of();
  }

  /** Returns whether the server or the backend gives an object this setting unasked. */
  public boolean isEngineMade(Member member, Settings settings) {
    String value = settings.members().get(member);
    if (kind == ObjectKind.CATALOG) {
      // A catalog's connection is never ours to tidy up.
      return true;
    }
    if (member.equals(Member.LOCATION)) {
      return backend != Backend.FILESET && !settings.external();
    }
    return Objects.equals(value, defaults().get(member))
        || isReserved(member)
        || (member.key() + "=" + value)
            .matches(
                "(?s)format=textfile|property (gravitino\\..*|"
                    + switch (backend) {
                      case ICEBERG ->
                          "(format|provider|owner|spark\\..*|trino\\..*|(create_)?engine_version)=.*|format-version=2";
                      case PAIMON -> "path=.*";
                      case HIVE ->
                          "((in|out)put-format|serde-(name|lib)|serde\\.parameter\\.serialization\\.format|numRows|numPartitions|rawDataSize|numFilesErasureCoded|COLUMN_STATS_ACCURATE|bucketing_version|last_modified_\\w+|spark\\..*)=.*";
                      case MYSQL -> "engine=InnoDB|auto-increment-offset=.*";
                      case DORIS -> "(?!dynamic_partition).*";
                      case CLICKHOUSE -> "engine=MergeTree|on-cluster=false";
                      case POSTGRESQL, FILESET, OTHER -> "owner=.*";
                    }
                    + ")");
  }

  /** Returns whether Gravitino lets nobody set a property. */
  public boolean isReserved(Member member) {
    return member.kind() == Member.Kind.PROPERTY
        && member
            .name()
            .matches(
                "gravitino\\.identifier|"
                    + (kind == ObjectKind.CATALOG
                        ? "in-use"
                        : "comment|"
                            + switch (backend) {
                              case ICEBERG ->
                                  "creator|current-snapshot-id|cherry-pick-snapshot-id|sort-order|identifier-fields|write\\.distribution-mode";
                              case PAIMON -> "owner|bucket|bucket-key|primary-key|partition";
                              case HIVE -> "numFiles|totalSize|EXTERNAL|transient_lastDdlTime";
                              default -> "comment";
                            }));
  }

  /** Returns whether a setting is fixed when its object is created. */
  public boolean isFixed(Member member) {
    if (member.kind() != Member.Kind.PROPERTY) {
      return member.equals(Member.COMMENT)
          ? kind == ObjectKind.SCHEMA
          : !(kind == ObjectKind.CATALOG && member.equals(Member.LOCATION));
    }
    return member
        .name()
        .matches(
            switch (kind) {
              case CATALOG ->
                  "catalog-backend|package|authorization-provider|cloud\\.(name|region-code)";
              case SCHEMA -> "location-.*";
              default ->
                  switch (backend) {
                    case ICEBERG -> "format-version|provider";
                    case PAIMON ->
                        "merge-engine|sequence\\.field|rowkind\\.field|bucket-function\\.type|path";
                    case HIVE -> "(in|out)put-format|serde[-.].*";
                    default -> "engine";
                  };
            });
  }

  /**
   * Returns whether Gravitino takes a property and never shows it again, so that it cannot be
   * compared.
   */
  public boolean isHidden(String key) {
    if (kind == ObjectKind.CATALOG) {
      return Secrets.isSecretKey(key)
          || key.matches("jdbc-user|jdbc\\.pool\\.test-on-borrow|azure-storage-account-name");
    }
    return kind == ObjectKind.TABLE
        && ((backend == Backend.CLICKHOUSE && key.startsWith("settings."))
            || (backend == Backend.DORIS && key.equals("replication_num"))
            // It moves with every new row.
            || (backend == Backend.MYSQL && key.equals("auto-increment-offset")));
  }

  /** Returns whether a live value stands in for a secret. */
  public static boolean isMask(String value) {
    return value.matches("\\*{3,}");
  }
}
