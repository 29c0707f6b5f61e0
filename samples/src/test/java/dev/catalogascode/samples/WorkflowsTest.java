package dev.catalogascode.samples;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.catalogascode.testserver.Mariadb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.yaml.snakeyaml.Yaml;

/** Runs the samples' commands with the installed plugin, each job in a clone of its own. */
@Tag("workflows")
class WorkflowsTest {
  private static final Pattern EXPRESSION = Pattern.compile("\\$\\{\\{ (.*?) }}");
  private static final Map<String, String> CONTEXT =
      Map.of(
          "github.token",
          "token",
          "github.event.workflow_run.head_sha",
          Forge.COMMIT,
          "github.event.workflow_run.head_repository.owner.login",
          "fork",
          "github.event.workflow_run.head_branch",
          "change",
          "secrets.STORE_PASSWORD",
          "root",
          "secrets.SHOP_PASSWORD",
          "root");

  @TempDir private Path folder;
  private Workspace origin;
  private Forge forge;
  private final Map<String, String> environment = new HashMap<>();

  /** Leaves a change merged, as both the pull request's job and the next push see it. */
  @BeforeEach
  void start() throws IOException {
    forge = new Forge();
    origin = new Workspace(Files.createDirectory(folder.resolve("origin")));
    String schema = "ci_" + UUID.randomUUID().toString().substring(0, 8);
    // The test server's account has no password, so the secrets hold its name.
    origin.write(
        "../catalog.yaml",
        """
        version: 1
        project: shop
        catalogs:
          shop: {provider: mysql, connection: {url: 'URL', user: '${env:SHOP_PASSWORD}'}}
        environments:
          prod:
            protected: true
            store: {url: 'STORE_AT', user: '${env:STORE_PASSWORD}'}
        """
            .replace("URL", Mariadb.url())
            .replace("STORE_AT", Mariadb.url().replaceFirst("[?]|$", "/" + schema + "_store$0")));
    origin.write("../pom.xml", Files.readString(Path.of("lakehouse/pom.xml")));
    String table = "table: shop." + schema + ".users\ncolumns:\n  id: long\n";
    origin.write("../catalog/users.yaml", table + "  name: string\n");
    origin.commit();
    origin.git("switch", "-c", "change");
    origin.write("../catalog/users.yaml", table + "  full_name: string was name\n");
    origin.commit();
    origin.git("switch", "main");
    origin.git("merge", "--no-ff", "-m", "Merge", "change");
    environment.put(
        "MAVEN_OPTS",
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dmaven.repo.local="
            + System.getProperty("localRepository"));
  }

  @AfterEach
  void stop() {
    forge.close();
  }

  @Test
  void github() throws IOException {
    Shell.Result lint =
        Shell.run(
            Path.of("ci/github"),
            Map.of(),
            List.of(
                System.getProperty("actionlint.binary"),
                "catalog-review.yml",
                "catalog-comment.yml",
                "catalog-deploy.yml"));
    assertThat(lint).isEqualTo(new Shell.Result(0, ""));
    Path summary = folder.resolve("summary");
    environment.putAll(
        Map.of(
            "GITHUB_API_URL",
            forge.url(),
            "GITHUB_REPOSITORY",
            "o/r",
            "GITHUB_STEP_SUMMARY",
            summary.toString()));

    githubJob("comment", "comment");
    assertThat(forge.comments().get(1)).contains("The review made no report");
    assertThat(githubJob("review", "diff").lines())
        .anyMatch(
            line ->
                line.startsWith(
                    "::warning file=catalog/users.yaml,line=4,col=3,title=breaks-readers::"));
    githubJob("comment", "comment");
    hasOneComment();

    githubJob("deploy", "plan");
    assertThat(folder.resolve("catalog-plan/plan.json"))
        .content()
        .contains("\"command\": \"plan\"");
    assertThat(githubJob("deploy", "apply")).contains("Applied: 2 created");
    githubJob("deploy", "check");
    assertThat(summary)
        .content()
        .containsSubsequence("**Has hazards.**", "**No hazards.** 2 to create", "**No changes.**");
  }

  @Test
  void gitlab() throws IOException {
    environment.putAll(
        Map.of(
            "CI_API_V4_URL",
            forge.url(),
            "CI_MERGE_REQUEST_PROJECT_ID",
            "1",
            "CI_MERGE_REQUEST_IID",
            "7",
            "CI_COMMIT_SHA",
            Forge.COMMIT,
            "CI_MERGE_REQUEST_DIFF_BASE_SHA",
            "HEAD~1",
            "COMMENT_TOKEN",
            "token"));
    gitlabJob("comment", 0);
    gitlabJob("diff", 0);
    gitlabJob("comment", 0);
    hasOneComment();

    environment.putAll(Map.of("STORE_PASSWORD", "root", "SHOP_PASSWORD", "root"));
    assertThat(gitlabJob("check", 1)).contains("catalog exit code 2");
    gitlabJob("plan", 0);
    assertThat(gitlabJob("apply", 0)).contains("Applied: 2 created");
  }

  private void hasOneComment() {
    assertThat(forge.comments()).hasSize(2);
    assertThat(forge.comments().get(0)).endsWith("Mine");
    assertThat(forge.comments().get(1)).contains("**Has hazards.**", "~ column name -> full_name");
  }

  private String githubJob(String workflow, String name) throws IOException {
    Path work = Files.createTempDirectory(folder, name);
    StringBuilder log = new StringBuilder();
    for (JsonNode step :
        read("github/catalog-" + workflow + ".yml").at("/jobs/" + name).required("steps")) {
      String action = step.path("uses").asText();
      JsonNode with = step.path("with");
      if (action.startsWith("actions/checkout")) {
        checkOut(work, with.path("fetch-depth").asInt(1));
      } else if (action.startsWith("actions/upload-artifact")) {
        copy(work.resolve(with.get("path").asText()), folder.resolve(with.get("name").asText()));
      } else if (action.startsWith("actions/download-artifact")) {
        copy(folder.resolve(with.get("name").asText()), work.resolve(with.get("path").asText()));
      } else if (step.has("run")) {
        Map<String, String> own = new HashMap<>(environment);
        step.path("env")
            .properties()
            .forEach(
                entry ->
                    own.put(
                        entry.getKey(),
                        EXPRESSION
                            .matcher(entry.getValue().asText())
                            .replaceAll(found -> CONTEXT.get(found.group(1)))));
        log.append(script(work, own, step.get("run").asText(), 0));
      }
    }
    return log.toString();
  }

  private String gitlabJob(String name, int exitCode) throws IOException {
    JsonNode job = read("gitlab/gitlab-ci.yml").required(name);
    Path work = Files.createTempDirectory(folder, name);
    if (!job.at("/variables/GIT_STRATEGY").asText().equals("none")) {
      checkOut(work, job.at("/variables/GIT_DEPTH").asInt(1));
    }
    if (!job.get("stage").asText().equals("plan")) {
      copy(folder.resolve("artifacts"), work);
    }
    StringBuilder lines = new StringBuilder();
    job.get("script").forEach(line -> lines.append(line.asText()).append('\n'));
    String log = script(work, environment, lines.toString(), exitCode);
    for (JsonNode path : job.at("/artifacts/paths")) {
      copy(work.resolve(path.asText()), folder.resolve("artifacts").resolve(path.asText()));
    }
    return log;
  }

  private void checkOut(Path work, int depth) throws IOException {
    script(
        work,
        Map.of("ORIGIN", "file://" + folder.resolve("origin")),
        "git clone " + (depth == 0 ? "" : "--depth " + depth) + " \"$ORIGIN\" .",
        0);
  }

  private void copy(Path from, Path to) throws IOException {
    if (Files.exists(from)) {
      script(
          folder,
          Map.of("FROM", from.toString(), "TO", to.toString()),
          "mkdir -p \"$TO\"; cp -R \"$FROM/.\" \"$TO\"",
          0);
    }
  }

  private static String script(Path work, Map<String, String> variables, String text, int exitCode)
      throws IOException {
    Shell.Result result =
        Shell.run(work, variables, List.of("bash", "-eo", "pipefail", "-c", text));
    assertThat(result.code()).as("%s%n%s", text, result.output()).isEqualTo(exitCode);
    return result.output();
  }

  private static JsonNode read(String file) throws IOException {
    return new ObjectMapper().valueToTree(new Yaml().load(Files.readString(Path.of("ci", file))));
  }
}
