package dev.catalogascode.samples;

import static dev.catalogascode.samples.Workspace.ORDERS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.PlanCommand;
import dev.catalogascode.commands.ValidateCommand;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("git")
class DiffTest {

  @TempDir private Path top;
  private Workspace project;

  @BeforeEach
  void start() throws IOException {
    project = Workspace.withOrders(top);
  }

  private Workspace.Result diff() {
    return project.diff("HEAD", "text");
  }

  private static void expect(Workspace.Result result, int code, String... texts) {
    assertThat(result.out() + result.err()).contains(texts);
    assertThat(result.code()).as("%s", result).isEqualTo(code);
  }

  @Test
  void anAcceptedDropThatOnlyMovesIsNoNews() throws IOException {
    String legacy = "table: legacy\ndropped: true\naccept: [deletes-data legacy]\n";
    project.define(legacy + "---\n" + ORDERS);
    project.commit();
    project.define(ORDERS + "---\n" + legacy);

    expect(diff(), 0, "No changes");
    assertThat(diff().err()).doesNotContain("needs-plan");
  }

  @Test
  void movingReformattingAndTurningIntoSqlIsNoChange() throws IOException {
    project.define("");
    project.write(
        "catalog/lake/orders.sql",
        "CREATE TABLE sales.orders (id BIGINT NOT NULL, note STRING) USING iceberg;");
    expect(diff(), 0, "No changes");
    project.commit();
    Files.delete(project.root().resolve("catalog/lake/orders.sql"));
    project.write(
        "catalog/x.yaml",
        "{table: lake.sales.orders, columns: {id: BIGINT NOT NULL, note: string}}");
    expect(diff(), 0, "No changes");
  }

  @Test
  void aProjectIsReachedThroughALink(@TempDir Path elsewhere) throws IOException {
    project.define(ORDERS + "---\ntable: extra\ncolumns: {id: long}\n");
    Options linked =
        new Options(Files.createSymbolicLink(elsewhere.resolve("link"), project.root()));
    expect(
        project.run(new DiffCommand("HEAD"), linked), 0, "+ table lake.sales.extra", "1 to create");
    project.define("table: orders\ncolumns: {id: lnog}\n");
    expect(
        project.run(new DiffCommand("HEAD"), linked.format("github")),
        1,
        "file=data/catalog/lake/sales/all.yaml");
  }

  @Test
  void needsNoConnectionNoSecretAndNoState() throws IOException {
    project.write(
        "catalog.yaml",
        Workspace.LAKE
            + """
              files: {provider: fileset, location: "data/{{fileset}}"}
            environments:
              prod:
                protected: true
                store: {url: '${env:CATALOG_TEST_UNSET}'}
                connections: {lake: {type: rest, uri: '${env:CATALOG_TEST_UNSET}', token: '${file:absent}'}}
            """);
    project.write("catalog/files/raw/scans.yaml", "fileset: scans\ntype: managed");
    project.commit();
    project.define(ORDERS + "  channel: string\n");
    expect(
        project.run(new DiffCommand("main"), project.options().environment("prod")),
        0,
        "+ column channel string",
        "Plan: 0 to create, 1 to change, 0 to remove.");
    assertThat(project.root().resolve(".catalog")).doesNotExist();
  }

  @Test
  void blocksWhatAPlanWould() throws IOException {
    project.define(ORDERS.replace("note: string", "note: long"));
    expect(diff(), 3, "Iceberg cannot change column note from string to long");
    project.define("");
    expect(
        diff(), 3, "- table lake.sales.orders", "NOT ACCEPTED", "its files stay in its directory");
    project.define("table: orders\ndropped: true");
    expect(diff(), 0, "deletes-data, accepted");
    project.commit();
    expect(diff(), 0, "No changes");
    assertThat(diff().err()).isEmpty();
  }

  @Test
  void viewsMayReadWhatIsNotDeclaredButNotWhatGoes() throws IOException {
    String views =
        "---\nview: a\nsql: SELECT id FROM orders\n---\nview: b\nsql: SELECT x FROM legacy\n";
    project.define(ORDERS + views);
    expect(diff(), 0, "+ view  lake.sales.b");
    project.commit();
    project.define(views);
    expect(diff(), 1, "view lake.sales.a reads");
  }

  @Test
  void brokenViewOfTheBaseCanBeMended() throws IOException {
    project.define(ORDERS + "---\nview: a\nsql: SELECT idd FROM orders\n");
    project.commit();
    project.define(ORDERS + "---\nview: a\nsql: SELECT id FROM orders\n");
    expect(diff(), 0, "~ view  lake.sales.a");
  }

  @Test
  void warnsOfWhatOnlyAPlanCanShow() throws IOException {
    project.write(
        "catalog.yaml",
        Workspace.LAKE.replace("iceberg", "iceberg, connection: {warehouse: elsewhere}"));
    project.define(ORDERS + "  fax: dropped\nundeclared: drop\n---\ntable: legacy\ndropped: true");
    expect(
        diff(),
        0,
        "lake has another connection",
        "column fax of lake.sales.orders is not in the base, and apply drops it",
        "table lake.sales.legacy is not in the base",
        "drops whatever is undeclared in table lake.sales.orders");
    assertThat(project.diff("HEAD", "markdown").out())
        .startsWith("**Only a live plan can tell the risk.** 4 warnings.");
  }

  @Test
  void lintWarnsOnlyOfWhatIsNewAndFailsOnAnyError() throws IOException {
    project.write("catalog.yaml", Workspace.LAKE + "lint: {missing-comment: warning}");
    project.define(ORDERS + "---\n" + ORDERS.replace("orders", "refunds"));
    assertThat(diff().err()).contains("refunds has no comment").doesNotContain("orders has no");
    project.write("catalog.yaml", Workspace.LAKE + "lint: {missing-comment: error}");
    expect(diff(), 1, "orders has no comment");
    expect(project.run(new ValidateCommand(), project.options()), 1, "error[missing-comment]");
  }

  @Test
  void followsLinksAndSourcesInsideTheCommit() throws IOException {
    project.write("catalog.yaml", Workspace.LAKE + "sources: [catalog, ../shared]");
    project.write("../shared/a.yaml", ORDERS.replace("orders", "lake.sales.a"));
    project.write("../linked/b.yaml", ORDERS.replace("orders", "lake.sales.b"));
    Files.createSymbolicLink(project.root().resolve("catalog/more"), Path.of("../../linked"));
    project.commit();
    project.git("gc");
    project.write("../linked/b.yaml", ORDERS.replace("orders", "lake.sales.b") + "comment: B");
    expect(diff(), 0, "~ table lake.sales.b", "Plan: 0 to create, 1 to change");
    Files.createSymbolicLink(project.root().resolve("catalog/absolute"), top.resolve("linked"));
    project.commit();
    Files.delete(project.root().resolve("catalog/absolute"));
    expect(diff(), 1, "is outside the repository");
  }

  @Test
  void threeDotsLeaveOutWhatTheBaseHasGainedSince() throws IOException {
    project.git("branch", "change");
    project.define(ORDERS + "  later: string\n");
    project.commit();
    project.git("switch", "change");
    expect(project.diff("main", "text"), 3, "- column later");
    expect(project.diff("main...", "text"), 0, "No changes");
  }

  @Test
  void readsFromALinkedWorkTreeAndFromAFolder(@TempDir Path other) throws IOException {
    project.git("worktree", "add", other.resolve("tree").toString());
    project.define(ORDERS + "  channel: string\n");
    project.commit();
    expect(project.diff(other.resolve("tree/data").toString(), "text"), 0, "+ column channel");
    expect(
        project.run(new DiffCommand("main"), new Options(other.resolve("tree/data"))),
        3,
        "- column channel");
  }

  @Test
  void projectThatIsNewIsAllCreated() throws IOException {
    project.git("rm", "-r", "--cached", ".");
    project.git("commit", "-m", "Remove");
    expect(diff(), 0, "HEAD has no data/catalog.yaml", "+ table lake.sales.orders");
  }

  @Test
  void savedPlanIsNeverOverwrittenByAReport() {
    expect(
        project.run(new PlanCommand(top.resolve("plan.json")), project.options().reports(top)),
        1,
        "would be overwritten");
  }

  @Test
  void badBasesAreErrors() throws IOException {
    for (String base : List.of("mian", "HEAD~9", "HEAD^{tree}", "a b^^{", "...", "0".repeat(40))) {
      expect(project.diff(base, "text"), 1, "is neither a folder nor a revision");
    }
    expect(project.diff("", "text"), 1, "diff needs a base");
    expect(project.diff(top.toString(), "text"), 1, "there is no catalog.yaml in");
    project.define(ORDERS + "colums: x");
    project.commit();
    project.define(ORDERS);
    expect(diff(), 1, "HEAD has errors of its own, the first at catalog/lake/sales/all.yaml:5:1");
  }
}
