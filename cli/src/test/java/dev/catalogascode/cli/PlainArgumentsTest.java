package dev.catalogascode.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.Connectors;
import dev.catalogascode.commands.Terminal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The short cut has to agree with the grammar, or stand aside. */
class PlainArgumentsTest {
  @TempDir private Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "plan --project DIR",
        "check --format JSON --project DIR",
        "validate --project DIR --env test --format json",
        "plan --env missing --project DIR",
        "plan --project DIR --format unknown"
      })
  void itDoesWhatTheGrammarDoes(String line) throws IOException {
    Files.createDirectory(folder.resolve("catalog"));
    Files.writeString(
        folder.resolve("catalog.yaml"),
        "version: 1\ncatalogs: {db: {provider: none}}\nenvironments: {test: {}}\n");
    String[] arguments =
        Stream.of(line.split(" "))
            .map(word -> word.replace("DIR", folder.toString()))
            .toArray(String[]::new);
    assertThat(PlainArguments.read(arguments)).isPresent();

    Connectors connectors = Connectors.fromJars(name -> List.of());
    Transcript plain = new Transcript(new StringBuilder());
    Transcript full = new Transcript(new StringBuilder());
    assertThat(Main.run(connectors, plain, arguments))
        .isEqualTo(Grammar.commandLine(connectors, full).execute(arguments));
    assertThat(plain.text().toString()).contains("error").isEqualTo(full.text().toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--help",
        "apply",
        "plan --help",
        "plan --env",
        "plan --env --help",
        "plan --env a --env b",
        "plan --out file",
        "plan --env=a x",
        "Plan"
      })
  void itLeavesAllElseToTheGrammar(String line) {
    assertThat(PlainArguments.read(line.split(" "))).isEmpty();
  }

  private record Transcript(StringBuilder text) implements Terminal {
    @Override
    public void out(String printed) {
      text.append("out: ").append(printed);
    }

    @Override
    public void err(String printed) {
      text.append("err: ").append(printed);
    }
  }
}
