package dev.catalogascode.gravitino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.iceberg.IcebergEngine;
import dev.catalogascode.testkit.ConnectorKit;
import dev.catalogascode.testkit.Engine;
import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The kit on an Iceberg catalog behind Gravitino. Iceberg's own library writes the rows and judges
 * the result.
 */
class GravitinoKitTest extends ConnectorKit {
  @Override
  protected Engine start(Path folder) {
    return new Behind(
        Server.any().withCatalog("lakehouse-iceberg", Server.iceberg(folder)),
        new IcebergEngine(folder));
  }

  @Override
  protected List<String> scenarioFiles() {
    return List.of("iceberg");
  }

  /** The API shows no earlier spec, so no plan can refuse this. */
  @Test
  void rowsOutliveAColumnThatTheyWerePartitionedBy(@TempDir Path folder) {
    try (Behind engine = (Behind) start(folder.resolve("engine"))) {
      TestProject other = new TestProject(folder.resolve("other"), engine.iceberg());
      String table = "table: t\ncolumns: {id: long, zone: string}\npartitioning: ";
      other.define("tables.yaml", table + "zone");
      other.expect(0, "apply");
      engine.insert("kit_a.t", Map.of("id", "1", "zone", "eu"));
      other.define("tables.yaml", table + "id");
      other.expect(0, "apply");

      TestProject project = new TestProject(folder.resolve("project"), engine);
      project.define("tables.yaml", table.replace("string", "dropped") + "id");
      assertThat(project.expect(0, "apply", "deletes-data").out()).contains("- column zone");
      engine.insert("kit_a.t", Map.of("id", "2"));
      assertThat(engine.rows("kit_a.t"))
          .containsExactlyInAnyOrder(Map.of("id", "1"), Map.of("id", "2"));
    }
  }

  @Override
  protected int pairs() {
    return 15;
  }

  @Override
  protected Pair randomPair(Random random) {
    List<String> before = new ArrayList<>(List.of("id: long not null", "at: timestamp"));
    List<String> after = new ArrayList<>(before);
    List<List<String>> types =
        List.of(
            List.of("integer", "long"),
            List.of("float", "double"),
            List.of("decimal(9,2)", "decimal(12,2)"),
            List.of("time", "time(6)"),
            List.of("list<integer>", "list<long>"),
            List.of("map<string,float>", "map<string,double>"),
            List.of("struct<a integer, b date>", "struct<c uuid, a long>"),
            List.of("timestamp_tz(6)", "timestamp_tz"),
            List.of("fixed(4)", "fixed(4)"),
            List.of("long", "integer"));
    for (int i = random.nextInt(6); i >= 0; i--) {
      List<String> type = types.get(random.nextInt(types.size()));
      String next = type.get(random.nextInt(2)) + (random.nextInt(4) == 0 ? " comment 'new'" : "");
      int fate = random.nextInt(5);
      if (fate != 0) {
        before.add("c" + i + ": " + type.get(0));
      }
      if (fate != 1) {
        after.add(
            random.nextInt(4) == 0 ? random.nextInt(after.size()) : after.size(),
            fate == 2 ? "d" + i + ": " + next + " was c" + i : "c" + i + ": " + next);
      }
    }
    List<String> layouts =
        List.of(
            "",
            "partitioning: day(at), bucket(4, id)\n",
            "sortOrders: at desc nulls first, id\n",
            "partitioning: truncate(10, id)\ndistribution: range\n");
    String layout = layouts.get(random.nextInt(layouts.size()));
    return new Pair(
        "t.yaml",
        table(before, layout, random),
        table(after, random.nextInt(8) == 0 ? layouts.get(1) : layout, random),
        Map.of("id", "1", "at", "2026-01-01T00:00"));
  }

  private static String table(List<String> columns, String layout, Random random) {
    return "table: t\ncomment: take "
        + random.nextInt(2)
        + "\ncolumns:\n"
        + String.join("\n", columns).indent(2)
        + layout
        + (random.nextBoolean() ? "properties: {team: t" + random.nextInt(2) + "}\n" : "");
  }

  private record Behind(Server server, IcebergEngine iceberg) implements Engine {
    @Override
    public String catalogSettings() {
      return server.connection("user: admin");
    }

    @Override
    public void insert(String table, Map<String, String> row) {
      iceberg.insert(table, row);
    }

    @Override
    public List<Map<String, String>> rows(String table) {
      return iceberg.rows(table);
    }

    @Override
    public String describe(String table) {
      return iceberg.describe(table);
    }

    @Override
    public String shape(String table) {
      return iceberg.shape(table).replaceFirst("gravitino.identifier=[^,]*, ", "");
    }

    @Override
    public void run(String script) {
      iceberg.run(script);
    }

    @Override
    public void close() {
      iceberg.close();
      server.close();
    }
  }
}
