package dev.catalogascode.paimon;

import java.nio.file.Path;
import java.util.List;

/** Here a name is kept only as a folder. */
class FileSystemTextTest extends PaimonTextTest {
  @Override
  protected PaimonEngine start(Path folder) {
    return PaimonEngine.onFiles(folder);
  }

  @Override
  protected List<Place<PaimonEngine>> places() {
    return super.places().stream()
        .filter(place -> place.title().matches("(schema|table) name"))
        .toList();
  }
}
