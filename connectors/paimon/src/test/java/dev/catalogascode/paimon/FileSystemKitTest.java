package dev.catalogascode.paimon;

import dev.catalogascode.testkit.Engine;
import java.nio.file.Path;
import java.util.List;

class FileSystemKitTest extends JdbcKitTest {
  @Override
  protected Engine start(Path folder) {
    return PaimonEngine.onFiles(folder);
  }

  /** It has no views, and a scenario of its own shows the refusal. */
  @Override
  protected List<String> sharedFiles() {
    return super.sharedFiles().stream().filter(name -> !name.equals("views")).toList();
  }

  @Override
  protected List<String> scenarioFiles() {
    return List.of("tables", "ids", "sql", "files");
  }

  @Override
  protected int pairs() {
    return 30;
  }
}
