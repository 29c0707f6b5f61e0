package dev.catalogascode.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each script, evaluated and applied, gives the tables that the server makes of it. */
class MigrationsTest {
  private static final String START =
      "CREATE TABLE p (id int PRIMARY KEY); CREATE TABLE t (id int PRIMARY KEY, a int, b"
          + " varchar(9), c text, KEY (a, b)) CHARSET latin1;\n";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ALTER TABLE t DROP a, ADD z bigint FIRST, ADD (x int, y int UNIQUE)",
        "-- @renamed\nALTER TABLE t CHANGE a b int, CHANGE b a varchar(9)",
        "ALTER TABLE t ADD FOREIGN KEY (id) REFERENCES p (id), ADD x int, ADD FOREIGN KEY (x)"
            + " REFERENCES p (id); ALTER TABLE t DROP FOREIGN KEY t_ibfk_1; RENAME TABLE t TO u, p"
            + " TO q",
        "ALTER TABLE t ADD x int, ADD CONSTRAINT fk FOREIGN KEY (x) REFERENCES p (id); CREATE INDEX"
            + " wide ON t (x, a); ALTER TABLE p CHANGE id nr int",
        "ALTER TABLE t ADD x int, ADD CONSTRAINT fk FOREIGN KEY (x) REFERENCES p (id); ALTER TABLE"
            + " t DROP FOREIGN KEY fk",
        "ALTER TABLE t CONVERT TO CHARACTER SET utf8mb4 COLLATE utf8mb4_unicode_ci",
        "ALTER TABLE t DEFAULT CHARSET utf8mb4, ADD d varchar(5); ALTER TABLE p CHARSET latin1,"
            + " COMMENT 'x'",
        "ALTER TABLE t DROP PRIMARY KEY, ALTER a SET DEFAULT 5, RENAME INDEX a TO ix; DROP INDEX ix"
            + " ON t; CREATE UNIQUE INDEX uk USING BTREE ON t (b)",
        "CREATE TABLE n LIKE t; ALTER TABLE n ADD z int AFTER id; DROP TABLE t; ALTER TABLE n"
            + " RENAME TO t",
        "ALTER TABLE t PARTITION BY RANGE (id) (PARTITION a VALUES LESS THAN (5), PARTITION z"
            + " VALUES LESS THAN MAXVALUE); ALTER TABLE t REORGANIZE PARTITION z INTO (PARTITION b"
            + " VALUES LESS THAN (9), PARTITION z VALUES LESS THAN MAXVALUE); ALTER TABLE t DROP"
            + " PARTITION a"
      })
  void scriptGivesTheServersTables(String statements, @TempDir Path folder) {
    String script = START + statements + ";";
    List<String> expected;
    try (MysqlEngine engine = new MysqlEngine()) {
      engine.run(script);
      expected = shapes(engine);
      TestProject loaded = new TestProject(folder.resolve("loaded"), engine);
      loaded.define("t.sql", script);
      loaded.expect(0, "check");
    }
    try (MysqlEngine engine = new MysqlEngine()) {
      TestProject fresh = new TestProject(folder.resolve("fresh"), engine);
      fresh.define("t.sql", script);
      fresh.expect(0, "apply");
      assertThat(shapes(engine)).isEqualTo(expected);
    }
  }

  private static List<String> shapes(MysqlEngine engine) {
    return engine.tables("kit_a").stream().map(table -> engine.shape("kit_a." + table)).toList();
  }
}
