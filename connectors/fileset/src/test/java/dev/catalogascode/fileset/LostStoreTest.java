package dev.catalogascode.fileset;

import static dev.catalogascode.fileset.Checkout.delete;
import static dev.catalogascode.fileset.Checkout.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.FilesCommand;
import dev.catalogascode.core.connector.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A renamed fileset's directory has its first name, which a lost store no longer tells. */
class LostStoreTest {
  private static final String SCHEMA = "schema: db.kit_a\nlocation: data\n---\n";
  private static final String ACCEPT = "accept: [deletes-data existing files]\n";

  @TempDir Path root;
  private Checkout project;

  @BeforeEach
  void start() {
    project = new Checkout(root);
  }

  private static String fileset(String name, String was, String type) {
    return SCHEMA
        + "fileset: %s\ntype: %s\n".formatted(name, type)
        + (was == null ? "" : "was: " + was + "\n");
  }

  @ParameterizedTest
  @CsvSource({"g, true", ", true", "'[g, f]', false"})
  void theOldDirectoryIsFound(String was, boolean marked) throws IOException {
    project.apply(0, fileset("f", null, "managed"));
    write(root.resolve("data/f/x.txt"));
    project.apply(0, fileset("g", "f", "managed"));
    project.apply(0, fileset("h", "g", "managed"));
    Files.delete(project.store());
    if (!marked) {
      delete(root.resolve("data/f/" + Locations.OWNERS));
    }
    String last = fileset("h", was, "managed");

    assertThat(project.apply(3, last)).contains("./data/f", "deletes-data existing files");
    project.apply(0, last + ACCEPT);
    assertThat(root.resolve("data").toFile().list()).containsExactly("f");
    assertThat(project.run(new FilesCommand("h", Map.of(), List.of()), 0, last)).contains("x.txt");
  }

  @Test
  void anExternalOnePointsToItsOldDirectory() throws IOException {
    write(root.resolve("data/f/x.txt"));

    assertThat(project.apply(0, fileset("g", "f", "external"))).contains("points to ./data/f");
  }

  @Test
  void aLayoutKeepsItsFirstName() throws IOException {
    String rest = "location: place\nlayout: {scheme: daily, attributes: {at: Date}}\n";
    project.apply(0, fileset("f", null, "managed") + rest);
    Files.delete(project.store());
    delete(root.resolve("place/" + Locations.OWNERS));

    project.apply(0, fileset("g", "f", "managed") + rest);
    assertThat(root.resolve("place").toFile().list()).containsOnly("f", Locations.OWNERS);
  }

  @Test
  void filesUnderBothNamesBlockThePlan() throws IOException {
    write(root.resolve("data/f/x.txt"));
    write(root.resolve("data/g/y.txt"));

    assertThat(project.apply(3, fileset("g", "f", "managed") + ACCEPT))
        .contains("may be in " + root.resolve("data/f") + " or in " + root.resolve("data/g"));
  }

  @Test
  void inANewEnvironmentItHasItsNewName() {
    project.apply(0, fileset("g", "f", "managed"));

    assertThat(root.resolve("data").toFile().list()).containsExactly("g");
  }
}
