package dev.catalogascode.iceberg;

import java.nio.file.Path;
import java.util.List;

/** Here a name is kept only as a folder. */
class HadoopTextTest extends IcebergTextTest {
  @Override
  protected IcebergEngine start(Path folder) {
    return Engines.hadoop(folder, folder.resolve("warehouse").toString());
  }

  @Override
  protected List<Place<IcebergEngine>> places() {
    return super.places().stream()
        .filter(place -> place.title().matches("(schema|table) name"))
        .toList();
  }

  /** A table that leaves the files is not dropped here, since that takes a purge. */
  @Override
  protected boolean changes(String place) {
    return !place.equals("table name");
  }
}
