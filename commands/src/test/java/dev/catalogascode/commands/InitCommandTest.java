package dev.catalogascode.commands;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jsoup.Jsoup;
import org.jsoup.parser.Parser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The starter project's settings for editors. */
class InitCommandTest {
  @TempDir private Path project;

  @Test
  void editorsArePointedAtSchemasInsideTheProject() throws IOException {
    init();
    JsonNode settings =
        new YAMLMapper().readTree(project.resolve(".vscode/settings.json").toFile());
    List<String> schemas = new ArrayList<>(settings.findValuesAsText("url"));
    settings.get("yaml.schemas").fieldNames().forEachRemaining(schemas::add);
    schemas.addAll(
        Jsoup.parse(Files.readString(project.resolve(".idea/jsonSchemas.xml")), Parser.xmlParser())
            .select("[name=relativePathToSchema]")
            .eachAttr("value"));
    assertThat(schemas).hasSize(5);
    for (String schema : schemas) {
      assertThat(
              new YAMLMapper().readTree(project.resolve(schema).toFile()).findValuesAsText("$ref"))
          .isNotEmpty()
          .allMatch(target -> target.startsWith("#/definitions/"));
    }
    assertThat(errors(EditorSchema.CATALOG, "catalog.yaml")).isEmpty();
    assertThat(errors(EditorSchema.DEFINITION, "catalog/lake/sales/orders.yaml")).isEmpty();
  }

  @Test
  void settingsThatExistAreKept() throws IOException {
    Path settings = Files.createDirectory(project.resolve(".vscode")).resolve("settings.json");
    Files.writeString(settings, "{}");
    assertThat(init()).contains("Kept the existing .vscode/settings.json. For completion");
    assertThat(settings).hasContent("{}");
  }

  @Test
  void onlyANewBuildGetsOptionsForItsJvm() throws IOException {
    Files.writeString(project.resolve("pom.xml"), "<project/>");
    assertThat(init()).contains("Kept the existing pom.xml").doesNotContain(".mvn");
    assertThat(project.resolve(".mvn")).doesNotExist();

    Files.delete(project.resolve("pom.xml"));
    Files.delete(project.resolve("catalog.yaml"));
    assertThat(init()).contains("Wrote .mvn/jvm.config");
    assertThat(project.resolve(".mvn/jvm.config")).content().contains("-XX:TieredStopAtLevel=1");
  }

  @Test
  void oneThatFailedCanBeRunAgain() throws IOException {
    Path obstacle = Files.createFile(project.resolve(".schemas"));
    assertThat(init(ExitCode.ERROR)).contains("write-failed");
    Files.delete(obstacle);
    assertThat(init()).contains("Wrote .schemas/catalog.schema.json", "Wrote catalog.yaml");
  }

  private List<String> errors(EditorSchema schema, String file) throws IOException {
    return schema.errors(EditorSchema.documents(Files.readString(project.resolve(file))).get(0));
  }

  private String init() {
    return init(ExitCode.OK);
  }

  private String init(ExitCode expected) {
    StringBuilder printed = new StringBuilder();
    Terminal terminal =
        new Terminal() {
          @Override
          public void out(String text) {
            printed.append(text);
          }

          @Override
          public void err(String text) {
            printed.append(text);
          }
        };
    ExitCode code =
        new InitCommand().run(new Options(project), Connectors.fromClassPath(), terminal);
    assertThat(code).as("%s", printed).isEqualTo(expected);
    return printed.toString();
  }
}
