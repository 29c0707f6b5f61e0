package dev.catalogascode.paimon;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SampleTest {
  private static final Path SAMPLE = Path.of(System.getProperty("project.root"), "samples/orders");

  @Test
  void theSampleConvergesAfterEachMigration(@TempDir Path root) throws IOException {
    TestProject project = new TestProject(root, "");
    project.write("catalog.yaml", Files.readString(SAMPLE.resolve("catalog.yaml")));
    Map<String, String> expected = new LinkedHashMap<>();
    expected.put("V1__purchases.sql", "+ table stream.shop.purchases");
    expected.put("V2__item_count.sql", "~ table stream.shop.purchases");
    expected.put("returns.yaml", "+ table stream.shop.returns");
    expected.put("stock.sql", "+ table stream.shop.stock");
    for (Map.Entry<String, String> step : expected.entrySet()) {
      String file = "catalog/stream/shop/" + step.getKey();
      project.write(file, Files.readString(SAMPLE.resolve(file)));

      assertThat(project.expect(0, "apply").out()).contains(step.getValue());
      project.expect(0, "check");
    }
  }
}
