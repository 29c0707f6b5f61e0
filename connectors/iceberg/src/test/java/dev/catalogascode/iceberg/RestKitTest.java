package dev.catalogascode.iceberg;

import dev.catalogascode.testkit.Engine;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class RestKitTest extends IcebergKitTest {
  @Override
  protected Engine start(Path folder) {
    return Engines.rest(folder, folder.resolve("warehouse").toString(), Map.of());
  }

  @Override
  protected int pairs() {
    return 10;
  }
}
