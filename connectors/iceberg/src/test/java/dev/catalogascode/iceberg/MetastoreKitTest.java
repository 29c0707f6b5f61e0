package dev.catalogascode.iceberg;

import dev.catalogascode.testkit.Engine;
import dev.catalogascode.testserver.Hive;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class MetastoreKitTest extends IcebergKitTest {
  @Override
  protected Engine start(Path folder) {
    return Engines.hive(folder, Hive.lenientMetastore());
  }

  @Override
  protected List<String> scenarioFiles() {
    return Stream.concat(Stream.of("metastore"), super.scenarioFiles().stream()).toList();
  }

  @Override
  protected int pairs() {
    return 6;
  }
}
