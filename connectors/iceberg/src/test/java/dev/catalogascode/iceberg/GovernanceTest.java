package dev.catalogascode.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.TagsCommand;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tags, policies, owners and grants, on a catalog that has tables and views. */
class GovernanceTest {
  private static final String TAGS =
      """
      tag: pii
      propagate: true
      ---
      tag: domain
      allowedValues: [sales, finance]
      ---
      """;

  @TempDir Path root;
  private TestProject project;

  @BeforeEach
  void start() {
    project = new TestProject(root, "provider: iceberg\n");
  }

  private String apply(String definitions) {
    project.define("tables.yaml", definitions);
    String output = project.expect(0, "apply").all();
    project.expect(0, "check");
    return output;
  }

  private String tags(String name, String tag) {
    return project.run(new TagsCommand(name, tag), new Options(root)).all().replaceAll(" +", " ");
  }

  @Test
  void aTagFollowsRenamesAndGoesWithItsColumn() {
    apply(TAGS + "table: t\ncolumns: {id: long, mail: string tags(pii)}\n");
    apply(TAGS + "table: u\nwas: t\ncolumns: {id: long, email: string tags(pii) was mail}\n");
    assertThat(tags("", "pii")).isEqualTo("tag pii\n column db.kit_a.u.email\n");

    apply(TAGS + "table: u\ncolumns: {id: long, email: dropped}\n");
    assertThat(tags("", "pii")).contains("is on no object");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tag: %s\n", "policy: %s\nsupportedObjectTypes: [table]\n", "role: %s\n"})
  void namesThatGoInACircleAreBlocked(String definition) {
    String three = (definition + "%s---\n").repeat(3) + "table: t\ncolumns: {id: long}\n";
    apply(three.formatted("a", "", "b", "", "c", ""));

    project.define("tables.yaml", three.formatted("a", "was: b\n", "b", "was: a\n", "c", ""));
    assertThat(project.expect(3, "apply").all()).contains("b to a: both are declared");
    project.define(
        "tables.yaml", three.formatted("a", "was: b\n", "b", "was: c\n", "c", "was: a\n"));
    assertThat(project.expect(3, "apply").all()).contains("a to c: both are declared");

    apply(three.formatted("a", "was: b\n", "b", "was: c\n", "c", ""));
  }

  @Test
  void tagsPoliciesOwnersAndGrantsReachDown() {
    apply(
        TAGS
            + """
            policy: retain
            supportedObjectTypes: [schema, table]
            rules: {retentionDays: 2555}
            ---
            role: analyst
            members: [group:analysts]
            grants: {db.kit_a: [SELECT_TABLE]}
            ---
            schema: db.kit_a
            tags: [domain=sales]
            policies: [retain]
            owner: group:sales
            ---
            table: t
            columns: {id: long}
            """);

    assertThat(tags("t", ""))
        .contains(
            "tag domain=sales inherited from",
            "policy retain inherited",
            "owner group:sales",
            "grant SELECT_TABLE to role analyst (group:analysts)");
    assertThat(tags("t.id", "")).contains("tag domain=sales inherited");
    assertThat(tags("", "domain=sales")).contains("table db.kit_a.t");
    assertThat(tags("", "domain=finance")).contains("is on no object");
  }

  @Test
  void theNearestValueWinsAndRulesKeepTheirTypes() {
    project.configure("tags: [data_domain=finance, pii/email]\n");
    apply(
        """
        tag: data_domain
        ---
        tag: pii/email
        ---
        policy: limits
        supportedObjectTypes: [table]
        customRules: {retentionDays: 30, maxTableSizeGb: 500, requiresApproval: true}
        ---
        table: t
        tags: [data_domain=risk]
        policies: [limits]
        columns: {id: long}
        """);

    assertThat(tags("t", ""))
        .contains("tag data_domain=risk\n", "tag pii/email inherited from db")
        .doesNotContain("finance");
    assertThat(project.run(new TagsCommand("t", ""), new Options(root).format("json")).out())
        .contains("\"retentionDays\": 30", "\"requiresApproval\": true");
  }

  @Test
  void aPropagatingTagReachesViewsAndItsRemovalIsCounted() {
    String views =
        """
        ---
        view: v
        sql: SELECT id, upper(mail) AS loud FROM t
        ---
        view: w
        sql: SELECT loud AS again FROM v
        """;
    String tagged =
        TAGS + "table: t\ncolumns: {id: long tags(domain=sales), mail: string tags(pii)}\n";
    apply(tagged);

    assertThat(apply(tagged + views)).containsPattern("pii.*loud").containsPattern("pii.*again");
    assertThat(tags("", "pii"))
        .contains("db.kit_a.v.loud", "db.kit_a.w.again")
        .doesNotContain("v.id");
    assertThat(tags("v.id", "")).doesNotContain("domain");
    assertThat(apply("table: t\ncolumns: {id: long, mail: string}\n" + views))
        .containsPattern("3 \\w+ lose it");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sql: SELECT mail FROM o RIGHT JOIN t USING (mail)",
        "sql: SELECT * FROM o NATURAL FULL JOIN t",
        "sql: SELECT CAST(mail AS string) AS mail, CAST(1 AS LONG) AS n FROM t",
        "sql: {spark: SELECT mail FROM o, trino: SELECT mail FROM t}",
        "sql: SELECT to_json(struct(*)) AS mail FROM t\ncolumns: {mail: string}"
      })
  void noRouteLosesAPropagatingTag(String view) {
    apply(
        TAGS
            + "table: t\n"
            + "columns: {mail: string tags(pii)}\n"
            + "---\n"
            + "table: o\n"
            + "columns: {mail: string}\n"
            + "---\n"
            + "view: v\n"
            + view);

    assertThat(tags("v.mail", "")).contains("tag pii derived from db.kit_a.t.mail");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          table: t;columns: {id: long tags(pi)} | Did you mean "pii"?
          table: t;tags: [domain=hr];columns: {id: long} | hr
          policy: p;supportedObjectTypes: [fileset];---;table: t;policies: [p];columns: {id: long} | fileset
          table: t;columns: {id: long};---;role: r;grants: {db.kit_a.t: [CREATE_TABLE]} | CREATE_TABLE
          table: t;columns: {id: long};---;role: r;grants: {db.kit_a.t: [SELECT_TABEL]} | Did you mean "SELECT_TABLE"?
          """)
  void whatCannotHoldIsAnError(String lines, String message) {
    project.define("tables.yaml", TAGS + lines.replace(';', '\n'));

    assertThat(project.expect(1, "validate").all()).contains(message);
  }
}
