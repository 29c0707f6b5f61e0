package dev.catalogascode.dsl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.catalogascode.core.diagnostic.SourcePosition;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** The module's tests run in a heap of 256 MB. */
@Tag("slow")
class LimitsTest {
  private static final String TABLE = "table: t\ncolumns:\n  a: long\n";
  private static final String SQL = "catalog/shop/s/t.sql";

  private Path root;
  private Projects project;

  @BeforeEach
  void start(@TempDir Path folder) {
    root = folder;
    project = new Projects(folder);
  }

  static Stream<Arguments> pastLimits() {
    String deep = "too-deep this is nested more than 100 levels";
    String values = "more than 250,000 values";
    String items = "more than 10,000 items";
    String statement = "more than 2,000,000 characters";
    return Stream.of(
        file("yaml", deep, () -> "[".repeat(100_000)),
        file("yaml", deep, () -> "- ".repeat(100_000)),
        file("yaml", deep, () -> "a0: &a0 x\n" + lines(200, "a%2$s: &a%2$s [*a%1$s]\n")),
        file("yaml", deep, () -> TABLE + "  b: " + "list<".repeat(10_000)),
        file("json", deep, () -> "[".repeat(100_000)),
        file("sql", deep, () -> "CREATE TABLE t (a int CHECK " + "(".repeat(10_000)),
        file("yaml", values, () -> "a0: &a0 x\n" + lines(50, "a%2$s: &a%2$s [*a%1$s, *a%1$s]\n")),
        file("json", values, () -> "{}".repeat(300_000)),
        file(
            "yaml",
            "more than 8,000,000 characters once its aliases",
            () -> "- &a " + "x".repeat(100_000) + "\n- *a".repeat(100)),
        file("yaml", "line has more than 1,000,000", () -> "a: " + "x".repeat(1_000_000)),
        file("yaml", items, () -> TABLE + lines(10_000, "  c%s: long\n")),
        file(
            "sql",
            items,
            () ->
                "CREATE TABLE t (a int) PARTITION BY HASH (a) ("
                    + lines(9999, "PARTITION p%s,")
                    + "PARTITION z)"),
        file("json", items, () -> "[" + "1,".repeat(20_000)),
        file("sql", items, () -> "CREATE TABLE t (a enum(" + lines(20_000, "'%s',")),
        file("sql", statement, () -> "CREATE TABLE t (a int COMMENT '" + "x".repeat(9_000_000)),
        file("sql", statement, () -> "/*" + "x\n".repeat(5_000_000)),
        file("sql", "more than 200,000 words", () -> "CREATE TABLE t " + "a ".repeat(300_000)),
        file(
            "sql",
            "more than 32,000,000 characters, not counting rows",
            () -> ("SET a = '" + "x".repeat(1_000_000) + "';").repeat(33)),
        file("sql", "declares more than 50,000", () -> lines(60_000, "DROP TABLE t%s;")),
        file(
            "sql",
            "declares more than 500,000",
            () ->
                "CREATE TABLE t ("
                    + lines(999, "c%s int,")
                    + "z int);"
                    + lines(600, "CREATE TABLE t%s LIKE t;")));
  }

  @ParameterizedTest(name = "{0}: {1}")
  @MethodSource("pastLimits")
  void filesPastLimitsAreRefused(String extension, String message, Supplier<String> text) {
    assertThat(project.with("catalog/shop/s/t." + extension, text.get()).findings())
        .filteredOn(finding -> !finding.contains("skipped-statements"))
        .singleElement()
        .asString()
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource({"yaml, 8000001, '8,000,000'", "sql, 2000000001, '2,000,000,000'"})
  void largeFilesAreRefusedUnread(String extension, long size, String limit) throws IOException {
    String name = "catalog/shop/s/t." + extension;
    project.with(name, "");
    try (RandomAccessFile sparse = new RandomAccessFile(root.resolve(name).toFile(), "rw")) {
      sparse.setLength(size);
    }
    assertThat(project.findings())
        .singleElement()
        .asString()
        .startsWith("1:1 too-large the file has more than " + limit + " bytes");
  }

  @ParameterizedTest
  @CsvSource({"yaml, 'a: b¶---¶'", "sql, 'x;'", "sql, '-- @wsa x¶'"})
  void readingStopsAfterManyErrors(String extension, String fault) {
    project.with("catalog/lake/s/t." + extension, fault.replace('¶', '\n').repeat(20_000));
    assertThat(project.findings())
        .hasSize(1002)
        .first()
        .asString()
        .startsWith("too-large there are more than 1,000 errors");
  }

  @Test
  void variablesCannotMultiplyOrChainWithoutEnd() {
    String variables = Projects.CONFIG + "variables:\n";
    project.with("catalog.yaml", variables + lines(60, "  v%s: ${v%2$s}${v%2$s}\n") + "  v60: x");
    assertThat(project.findings()).singleElement().asString().contains("more than 100,000");

    project.with("catalog.yaml", variables + lines(9999, "  v%s: ${v%s}\n") + "  v9999: x");
    assertThat(project.findings()).singleElement().asString().contains("does not fit Java's stack");
  }

  @Test
  void manyAliasesAndDeepTypesAreFine() {
    String deep = "list<".repeat(90) + "long" + ">".repeat(90);
    project.yaml(TABLE + "  b: &b long\n" + lines(5000, "  c%s: *b\n") + "  d: " + deep);
    assertThat(project.table().columns()).hasSize(5003);
  }

  /** The rows are of every length, so that the window's edge falls on each kind of character. */
  @Test
  void dumpOfHundredMegabytesIsRead() throws IOException {
    project.with(SQL, "");
    try (Writer dump = Files.newBufferedWriter(root.resolve(SQL))) {
      dump.write("CREATE TABLE t (a longtext);\r\n");
      dump.write("INSERT INTO t VALUES ('" + "\\';".repeat(3_000_000) + "');\r\n");
      for (int i = 0; i < 100; i++) {
        dump.write("INSERT INTO t VALUES " + "('it\\'s; 表 -- /*'),".repeat(45_000 + i));
        dump.write("('');\r\nALTER TABLE t ADD c" + i + " int;\r\n");
      }
    }
    assertThat(Files.size(root.resolve(SQL))).isGreaterThan(100_000_000);

    assertThat(project.table().columns()).hasSize(101);
    assertThat(new SourceLines(root).line(new SourcePosition(SQL, 22, 1)))
        .contains("ALTER TABLE t ADD c9 int;");
  }

  private static Arguments file(String extension, String message, Supplier<String> text) {
    return arguments(extension, message, text);
  }

  /** Fills each number, and the one after it, into the format. */
  private static String lines(int count, String format) {
    return IntStream.range(0, count)
        .mapToObj(i -> format.formatted(i, i + 1))
        .collect(Collectors.joining());
  }
}
