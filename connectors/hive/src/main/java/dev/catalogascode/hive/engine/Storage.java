package dev.catalogascode.hive.engine;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.model.Settings;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** The three classes that read and write a table's files. */
public record Storage(String input, String output, String serde) {
  public static final String INPUT = "input-format";
  public static final String OUTPUT = "output-format";
  public static final String SERDE = "serde-lib";

  /** What a SerDe's own properties start with among a table's. */
  public static final String PARAMETER = "serde.parameter.";

  private static final String IO = "org.apache.hadoop.hive.ql.io.";
  private static final String SERDES = "org.apache.hadoop.hive.serde2.";

  static final Storage TEXT =
      new Storage(
          "org.apache.hadoop.mapred.TextInputFormat",
          IO + "HiveIgnoreKeyTextOutputFormat",
          SERDES + "lazy.LazySimpleSerDe");

  public static final Map<String, Storage> FORMATS =
      Map.of(
          "textfile", TEXT,
          "jsonfile", new Storage(TEXT.input(), TEXT.output(), SERDES + "JsonSerDe"),
          "sequencefile",
              new Storage(
                  "org.apache.hadoop.mapred.SequenceFileInputFormat",
                  IO + "HiveSequenceFileOutputFormat",
                  TEXT.serde()),
          "rcfile",
              new Storage(
                  IO + "RCFileInputFormat",
                  IO + "RCFileOutputFormat",
                  SERDES + "columnar.LazyBinaryColumnarSerDe"),
          "orc",
              new Storage(
                  IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat", IO + "orc.OrcSerde"),
          "parquet",
              new Storage(
                  IO + "parquet.MapredParquetInputFormat",
                  IO + "parquet.MapredParquetOutputFormat",
                  IO + "parquet.serde.ParquetHiveSerDe"),
          "avro",
              new Storage(
                  IO + "avro.AvroContainerInputFormat",
                  IO + "avro.AvroContainerOutputFormat",
                  SERDES + "avro.AvroSerDe"));

  public static Storage of(StorageDescriptor stored) {
    return new Storage(
        String.valueOf(stored.getInputFormat()),
        String.valueOf(stored.getOutputFormat()),
        String.valueOf(stored.getSerdeInfo().getSerializationLib()));
  }

  /** Returns what the settings describe. Hive's default is text. */
  public static Storage of(Settings settings) {
    Storage base = FORMATS.getOrDefault(String.valueOf(settings.format()), TEXT);
    Map<String, String> properties = settings.properties();
    return new Storage(
        properties.getOrDefault(INPUT, base.input),
        properties.getOrDefault(OUTPUT, base.output),
        properties.getOrDefault(SERDE, base.serde));
  }

  /** Returns the name of the format that has these files, whatever the SerDe. */
  public Optional<String> format() {
    return equals(FORMATS.get("jsonfile"))
        ? Optional.of("jsonfile")
        : FORMATS.keySet().stream()
            .filter(name -> !name.equals("jsonfile"))
            .filter(name -> requireNonNull(FORMATS.get(name)).withSerde(serde).equals(this))
            .findFirst();
  }

  private Storage withSerde(String other) {
    return new Storage(input, output, other);
  }

  /** Returns the properties that say what {@link #format} does not. */
  public Map<String, String> properties() {
    Optional<Storage> named = format().map(FORMATS::get);
    if (named.isEmpty()) {
      return Map.of(INPUT, input, OUTPUT, output, SERDE, serde);
    }
    return named.get().equals(this) ? Map.of() : Map.of(SERDE, serde);
  }

  /** Returns what follows STORED AS. */
  public String fileFormat() {
    return format()
        .map(name -> name.toUpperCase(Locale.ROOT))
        .orElse("INPUTFORMAT " + Sql.text(input) + " OUTPUTFORMAT " + Sql.text(output));
  }

  public String serdeName() {
    return serde.substring(serde.lastIndexOf('.') + 1);
  }
}
