package dev.catalogascode.hive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.catalogascode.testkit.TestProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** On every format, a column change is refused or else leaves each old value as it was. */
@Tag("slow")
class OldRowsTest {
  /** A column's type and value, and the type that it gets. */
  private static final List<List<String>> RETYPINGS =
      List.of(
          List.of("integer", "1234", "long"),
          List.of("integer", "1234", "double"),
          List.of("integer", "1234", "decimal(12,0)"),
          List.of("integer", "1234", "string"),
          List.of("long", "9007199254740993", "decimal(20,0)"),
          List.of("float", "1.5", "double"),
          List.of("decimal(6,2)", "12.25", "decimal(9,3)"),
          List.of("decimal(6,2)", "12.25", "double"),
          List.of("varchar(5)", "abc", "string"),
          List.of("char(3)", "abc", "varchar(9)"),
          List.of("date", "2026-01-31", "string"),
          List.of("timestamp", "2026-01-31 10:00:01.5", "string"));

  private static final List<String> RESHAPINGS =
      List.of(
          "a: string, z: string was b, s: 'struct<x string, y string>'",
          "a: string, b: dropped, s: 'struct<x string, y string>'",
          "a: string, n: string, b: string, s: 'struct<x string, y string>'",
          "b: string, a: string, s: 'struct<x string, y string>'",
          "a: string, b: string, s: 'struct<x dropped, y string>'",
          "a: string, b: string, s: 'struct<x string, z string was y>'",
          "a: string, b: string, s: 'struct<n string, x string, y string>'",
          "a: string, b: string, s: 'struct<x string, y string, n string>', n: string");

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"textfile,12", "rcfile,1", "orc,12", "parquet,11", "avro,3", "jsonfile,0"})
  void valuesSurviveEveryRetypingThatIsAllowed(String format, int allowed) {
    HiveEngine engine = new HiveEngine(true);
    TestProject project = new TestProject(folder, engine);
    project.define("tables.yaml", retyped(format, i -> false));
    project.expect(0, "apply");
    Map<String, String> row = new HashMap<>();
    IntStream.range(0, RETYPINGS.size()).forEach(i -> row.put("c" + i, RETYPINGS.get(i).get(1)));
    engine.insert("kit_a.t", row);
    project.define("tables.yaml", retyped(format, i -> true));
    String refusals = project.run("plan").all();
    List<Integer> taken =
        IntStream.range(0, RETYPINGS.size())
            .filter(
                i ->
                    !refusals.matches(
                        "(?s).*(change column c" + i + " |cannot alter the columns).*"))
            .boxed()
            .toList();
    assertThat(taken).as(refusals).hasSize(allowed);

    project.define("tables.yaml", retyped(format, taken::contains));
    project.expect(0, "apply");

    Map<String, String> read = new HashMap<>(engine.rows("kit_a.t").get(0));
    read.replaceAll((column, value) -> value.replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1"));
    assertThat(read).isEqualTo(row);
  }

  private static String retyped(String format, Predicate<Integer> changed) {
    return IntStream.range(0, RETYPINGS.size())
        .mapToObj(i -> "  c" + i + ": " + RETYPINGS.get(i).get(changed.test(i) ? 2 : 0) + "\n")
        .collect(Collectors.joining("", "table: t\nformat: " + format + "\ncolumns:\n", ""));
  }

  @ParameterizedTest
  @CsvSource({"textfile,0 5 7", "orc,0 4 6 7", "parquet,3 4 6 7"})
  void valuesStayWithTheirColumns(String format, String allowed) {
    HiveEngine engine = new HiveEngine(true);
    List<String> taken = new ArrayList<>();
    for (int i = 0; i < RESHAPINGS.size(); i++) {
      TestProject project = new TestProject(folder.resolve("p" + i), engine);
      String start = "table: t" + i + "\nformat: " + format + "\ncolumns: ";
      project.define(
          "tables.yaml", start + "{a: string, b: string, s: 'struct<x string, y string>'}");
      project.expect(0, "apply");
      project.define("tables.yaml", start + "{" + RESHAPINGS.get(i) + "}");
      // A rename in ORC is safe for Hive, though not for other engines.
      String[] hazards = format.equals("orc") ? new String[] {"deletes-data"} : new String[0];
      if (project.run("plan", hazards).exitCode() == 0) {
        engine.insert(
            "kit_a.t" + i, Map.of("a", "a", "b", "b", "s", "named_struct('x', 'x', 'y', 'y')"));
        project.expect(0, "apply", hazards);
        taken.add(Integer.toString(i));
        String cells =
            engine.rows("kit_a.t" + i).get(0).toString().replace("\"", "").replace(':', '=');
        assertThat(cells.replaceAll("([abxy])=\\1|z=[by]|n=null|s=|[{}, ]", ""))
            .as(cells)
            .isEmpty();
      }
    }
    assertThat(String.join(" ", taken)).isEqualTo(allowed);
  }
}
