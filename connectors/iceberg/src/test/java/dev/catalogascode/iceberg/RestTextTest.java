package dev.catalogascode.iceberg;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Here names are parts of a URL. */
class RestTextTest extends IcebergTextTest {
  @Override
  protected IcebergEngine start(Path folder) {
    return Engines.rest(folder, folder.resolve("warehouse").toString(), Map.of());
  }

  @Override
  protected List<Place<IcebergEngine>> places() {
    return super.places().stream()
        .filter(place -> place.title().matches("(schema|table|view) name"))
        .toList();
  }
}
