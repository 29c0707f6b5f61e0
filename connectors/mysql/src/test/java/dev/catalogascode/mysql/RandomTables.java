package dev.catalogascode.mysql;

import dev.catalogascode.testkit.ConnectorKit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Draws two CREATE TABLE statements that share some of their columns and keys. */
final class RandomTables {
  private static final String PARENT =
      "CREATE TABLE parent (id INT PRIMARY KEY, code VARCHAR(20), UNIQUE (code));\n";

  /** Types that can become each other, with defaults, a value, and conditions that it meets. */
  private record Family(
      String name,
      List<String> types,
      List<String> defaults,
      String value,
      List<String> checks,
      List<String> derived) {}

  private static final List<Family> FAMILIES =
      List.of(
          family(
              "number",
              "TINYINT|SMALLINT UNSIGNED|MEDIUMINT|INT|INT(11)|INTEGER(5) ZEROFILL|BIGINT(20)"
                  + " UNSIGNED|BOOL|DECIMAL(10,2)|NUMERIC|DOUBLE|FLOAT(7,3)|REAL",
              "0|'1'|TRUE|7.0|(1 + 2)|(FLOOR(2.5))",
              "1",
              "@ > 0|@ BETWEEN -1 AND 100|NOT (@ = 5 OR @ < 0)|@ IN (1, 2) && @ != 9|@ MOD 2 <>"
                  + " 4|(@ IS NULL) OR ABS(@) <= POWER(2, 8)|@|@ NOT IN (4)",
              "DOUBLE AS (@ * 2)|DOUBLE AS (IF(@, @ DIV 2, -1))|VARCHAR(30) AS (CAST(@ AS"
                  + " CHAR))|INT AS (CASE WHEN @ > 1 THEN 1 ELSE 0 END)"),
          family(
              "text",
              "CHAR(10)|VARCHAR(20)|VARCHAR(100)|VARCHAR(40) CHARACTER SET latin1|VARCHAR(30)"
                  + " COLLATE utf8mb4_bin|VARCHAR(20)"
                  + " BINARY|NVARCHAR(20)|ENUM('a','b''c','')|ENUM('a','b''c','','é')|SET('a','b''c')|VARBINARY(20)",
              "''|'a'|'b''c'|\"a\"|(LOWER('A'))",
              "a",
              "@ <> 'x'|@ IN ('a', 'é', 'it''s')|CHAR_LENGTH(@) > 0|@ LIKE 'a%' OR @ NOT LIKE"
                  + " '%\\\\_z'|UCASE(TRIM(@)) != 'Z\\\\'|SUBSTRING(@ FROM 1 FOR 1) <> 'q'",
              "VARCHAR(120) AS (CONCAT(@, '-', 'x'))|INT AS (LENGTH(@))|VARCHAR(120) AS"
                  + " (COALESCE(UPPER(@), 'none'))"),
          family(
              "lob",
              "TEXT|TINYTEXT|MEDIUMTEXT CHARSET utf8|TEXT(70000)|LONGTEXT|BLOB|LONGBLOB",
              "('a')|NULL",
              "a",
              "LENGTH(@) < 100",
              "CHAR(32) AS (HEX(LEFT(@, 4)))"),
          family(
              "time",
              "DATETIME|DATETIME(3)|TIMESTAMP|TIMESTAMP(6)|DATE",
              "'2020-01-01'|'2021-2-3'|NOW|NOW ON UPDATE NOW",
              "2026-01-31",
              "YEAR(@) > 2000|DATE(@) >= '2000-01-01'",
              "INT AS (DAY(@))"),
          family(
              "json",
              "JSON",
              "(JSON_ARRAY())|('{}')",
              "{}",
              "JSON_LENGTH(@) < 9",
              "TEXT AS (JSON_UNQUOTE(JSON_EXTRACT(@, '$.a')))"),
          family("bit", "BIT|BIT(8)", "b'1'|0", "=1", "", ""),
          family("clock", "TIME|TIME(2)", "'10:00'|'-01:02:03'", "10:00:00", "", ""),
          family("year", "YEAR", "2020|'99'", "2026", "", ""),
          family("fixed", "BINARY(4)|VARBINARY(4)", "0x41424344|'ab'|''", "abcd", "", ""),
          family("point", "POINT|GEOMETRY", "NULL", "=POINT(1, 1)", "", ""));

  private record Field(String name, Family family, String type, String rest, List<String> keys) {}

  private final Random random;
  private final boolean mariadb;
  private final boolean partitioned;
  private int names;

  RandomTables(Random random, boolean mariadb) {
    this.random = random;
    this.mariadb = mariadb;
    this.partitioned = chance(4);
  }

  private static Family family(
      String name, String types, String defaults, String value, String checks, String derived) {
    Function<String, List<String>> split =
        text -> text.isEmpty() ? List.of() : List.of(text.split("\\|", -1));
    return new Family(
        name,
        split.apply(types),
        split.apply(defaults),
        value,
        split.apply(checks),
        split.apply(derived));
  }

  ConnectorKit.Pair pair() {
    List<Field> before = Stream.generate(this::field).limit(1 + random.nextInt(5)).toList();
    Map<String, String> row = new HashMap<>(Map.of("id", "7"));
    before.forEach(field -> row.put(field.name(), field.family().value()));
    List<Field> after = new ArrayList<>();
    for (Field field : before) {
      if (!chance(6)) {
        after.add(
            chance(2)
                ? field
                : field(
                    field.name(),
                    field.family(),
                    chance(2) ? field.type() : pick(field.family().types())));
      }
    }
    while (chance(2)) {
      after.add(random.nextInt(after.size() + 1), field());
    }
    if (chance(4)) {
      Collections.shuffle(after, random);
    }
    String renamed = after.isEmpty() || !chance(3) ? "" : after.get(0).name();
    return new ConnectorKit.Pair(
        "tables.sql",
        table(before, ""),
        table(after, row.containsKey(renamed) ? renamed : ""),
        row);
  }

  private Field field() {
    Family family =
        FAMILIES.get(random.nextInt(chance(2) ? 2 : FAMILIES.size() - (partitioned ? 1 : 0)));
    return field("c" + names++, family, pick(family.types()));
  }

  private Field field(String name, Family family, String type) {
    boolean required = chance(3);
    String value = chance(2) ? pick(family.defaults()) : "NULL";
    if (value.contains("NOW")) {
      value =
          type.equals("DATE")
              ? "(CURRENT_DATE)"
              : value.replace("NOW", "CURRENT_TIMESTAMP" + type.replaceFirst("\\w+", ""));
    }
    String rest =
        (required ? " NOT NULL" : pick(List.of("", " NULL")))
            + (value.equals("NULL") ? "" : " DEFAULT " + value)
            + (!required && chance(12) ? " INVISIBLE" : "")
            + pick(List.of("", "", " COMMENT 'it''s \\\\ é'"));
    return new Field(name, family, type, rest, keys(name, family, type, required));
  }

  private List<String> keys(String name, Family family, String type, boolean required) {
    List<String> keys = new ArrayList<>();
    boolean isString = family.name().equals("lob") || type.contains("CHAR");
    String part = family.name().equals("lob") || (isString && chance(3)) ? "@(5)" : "@";
    if (family.name().equals("point")) {
      keys.addAll(required && chance(2) ? List.of("SPATIAL KEY (@)") : List.of());
    } else if (!family.name().equals("json") && chance(2)) {
      String options = pick(List.of("", "", " COMMENT 'why'", mariadb ? " IGNORED" : " INVISIBLE"));
      keys.add(
          pick(List.of(
                      "KEY (%s)",
                      "INDEX ix_" + name + " (%s DESC, id)", "UNIQUE uk_" + name + " (id, %s)"))
                  .formatted(part)
              + options);
    }
    if (!partitioned && isString && !type.contains("BLOB") && chance(6)) {
      keys.add("FULLTEXT ft_" + name + " (@)");
    }
    if (!mariadb && family.name().equals("number") && chance(6)) {
      keys.add("KEY fx_" + name + " ((ABS(@) + 1))");
    }
    boolean usable =
        !type.startsWith("TIMESTAMP") && !type.matches("(ENUM|SET|CHAR|VARBINARY).*|.*latin1");
    if (usable && !family.checks().isEmpty() && chance(3)) {
      String condition = pick(family.checks());
      keys.add(
          "CONSTRAINT ck_"
              + name
              + " CHECK ("
              + (condition.equals("@") ? "@ AND 1" : condition)
              + ")");
    }
    if (usable && !family.derived().isEmpty() && chance(5)) {
      keys.add(
          "g"
              + name
              + " "
              + pick(family.derived())
              + (name.hashCode() % 2 == 0 ? " STORED" : " VIRTUAL"));
    }
    return keys;
  }

  private String table(List<Field> fields, String renamed) {
    List<String> columns =
        new ArrayList<>(
            List.of(
                "id "
                    + pick(List.of("INT", "INT", "BIGINT"))
                    + " NOT NULL"
                    + pick(List.of("", " AUTO_INCREMENT"))));
    List<String> keys =
        new ArrayList<>(List.of(chance(8) ? "UNIQUE KEY (id)" : "PRIMARY KEY (id)"));
    for (Field field : fields) {
      String name = field.name().equals(renamed) ? "r" + renamed : field.name();
      columns.add(
          name
              + " "
              + field.type()
              + field.rest()
              + (field.name().equals(renamed) ? " /* @was " + renamed + " */" : ""));
      field
          .keys()
          .forEach(key -> (key.startsWith("g") ? columns : keys).add(key.replace("@", name)));
    }
    if (!partitioned && chance(2)) {
      columns.add("parent_id INT");
      keys.add(
          pick(List.of("", "CONSTRAINT fk_parent "))
              + "FOREIGN KEY (parent_id) REFERENCES parent (id)"
              + pick(List.of("", " ON DELETE CASCADE", " ON DELETE SET NULL ON UPDATE CASCADE")));
    }
    if (chance(4)) {
      columns.add("amount INT");
      keys.add("CHECK (amount < " + pick(List.of("5", "9")) + ")");
    }
    return PARENT
        + "CREATE TABLE t (\n  "
        + Stream.concat(columns.stream(), keys.stream()).collect(Collectors.joining(",\n  "))
        + "\n)"
        + pick(
            List.of(
                "",
                "",
                " ENGINE=InnoDB",
                " DEFAULT CHARSET=utf8mb4",
                " COLLATE utf8mb4_unicode_ci",
                " CHARACTER SET latin1"))
        + pick(
            List.of(
                "",
                "",
                " COMMENT 'One'",
                " ROW_FORMAT=DYNAMIC",
                " STATS_PERSISTENT=1 MAX_ROWS=100"))
        + (partitioned
            ? partitioning()
                .replace("KEY ()", keys.toString().contains("(5)") ? "KEY (id)" : "KEY ()")
            : "")
        + ";\n";
  }

  private String partitioning() {
    String range = "RANGE (id) (PARTITION p0 VALUES LESS THAN (10)";
    return pick(List.of(
            "",
            "%HASH (id) PARTITIONS 3",
            "%LINEAR KEY (id) PARTITIONS 2",
            "%KEY () PARTITIONS 2",
            "%HASH (id DIV 2) PARTITIONS 2",
            "%" + range + ")",
            "%" + range + ", PARTITION p1 VALUES LESS THAN (10 * 2))",
            "%" + range + ", PARTITION p9 VALUES LESS THAN MAXVALUE)",
            "%"
                + range
                + ", PARTITION p1 VALUES LESS THAN (20), PARTITION p9 VALUES LESS THAN MAXVALUE)",
            "%RANGE COLUMNS (id) SUBPARTITION BY HASH (id) SUBPARTITIONS 2 (PARTITION p0 VALUES"
                + " LESS THAN (10))",
            "%LIST (id) (PARTITION p0 VALUES IN (7, -1))",
            "%LIST (id) (PARTITION p0 VALUES IN (7, -1), PARTITION p1 VALUES IN (2, NULL) COMMENT"
                + " 'few')"))
        .replace("%", "\nPARTITION BY ");
  }

  private boolean chance(int oneIn) {
    return random.nextInt(oneIn) == 0;
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
