package dev.catalogascode.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.commands.DiffCommand;
import dev.catalogascode.commands.Options;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OfflineDiffTest {
  private static final String USERS =
      """
      table: users
      columns:
        id: long not null auto_increment
        name: varchar(100) not null default 'x'
      primaryKey: id
      indexes: {name_uk: unique(name)}
      """;

  @TempDir private Path folder;

  private String diff(String definitions) {
    TestProject base = new TestProject(folder.resolve("base"), "provider: mysql");
    base.define(
        "users.sql",
        """
        CREATE TABLE `users` (`id` bigint NOT NULL AUTO_INCREMENT, `name` varchar(100) NOT NULL DEFAULT 'x',
          PRIMARY KEY (`id`), UNIQUE KEY `name_uk` (`name`)) ENGINE=InnoDB;
        """);
    TestProject head = new TestProject(folder.resolve("head"), "provider: mysql");
    head.define("tables.yaml", definitions);
    return head.run(
            new DiffCommand(base.root().toString()), new Options(head.root()).format("markdown"))
        .out();
  }

  @Test
  void dumpTurnedIntoYamlIsNoChange() {
    assertThat(diff(USERS)).isEqualTo("**No changes.**\n");
  }

  @Test
  void newColumnWithNoValueForRowsIsShown() {
    assertThat(diff(USERS.replace("primaryKey", "  kind: integer not null\nprimaryKey")))
        .contains("may-fail-on-rows", "only while the table is empty");
  }

  @Test
  void statementsAreFoldedAwayBelowTheHazards() {
    assertThat(diff(USERS.replace("100", "50")))
        .containsSubsequence(
            "**Blocked by 1 error.**",
            "#### Blockers",
            "narrows-type name varchar(50)",
            "#### Hazards",
            "#### Changes",
            "<details><summary>Engine statements</summary>\n\n```sql\nALTER TABLE",
            "```\n\n</details>\n");
  }
}
