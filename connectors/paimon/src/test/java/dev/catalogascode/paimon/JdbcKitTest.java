package dev.catalogascode.paimon;

import dev.catalogascode.testkit.ConnectorKit;
import dev.catalogascode.testkit.Engine;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;

class JdbcKitTest extends ConnectorKit {
  @Override
  protected Engine start(Path folder) {
    folder.toFile().mkdirs();
    return PaimonEngine.onJdbc(folder);
  }

  @Override
  protected List<String> scenarioFiles() {
    return List.of("tables", "sql");
  }

  @Override
  protected int pairs() {
    return 10;
  }

  @Override
  protected Pair randomPair(Random random) {
    return new RandomTables(random).pair();
  }
}
