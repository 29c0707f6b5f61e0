package dev.catalogascode.gravitino.engine;

import dev.catalogascode.core.model.Member;

/** What only some backends can do through Gravitino 1.3, and which native connectors can. */
public enum Ability {
  VIEWS("hold views", "iceberg paimon hive", "mysql"),
  NESTED_SCHEMAS("nest schemas", "iceberg", ""),
  SCHEMA_COMMENTS(
      "keep a schema's comment", "iceberg paimon hive postgresql doris clickhouse fileset", ""),
  SCHEMA_PROPERTIES(
      "keep a schema's properties", "iceberg paimon hive doris clickhouse fileset", "mysql"),
  SCHEMA_CHANGES("change a schema's properties", "iceberg hive fileset", "paimon mysql"),
  SCHEMA_MOVES("move a table to another schema", "iceberg hive", "paimon mysql"),
  TABLE_PROPERTIES("keep a table's properties", "iceberg paimon hive mysql doris clickhouse", ""),
  PROPERTY_CHANGES("change a table's properties", "iceberg paimon hive doris", "mysql"),
  PROPERTY_REMOVALS("remove a table's property", "iceberg paimon hive", "mysql"),
  DEFAULTS("keep a column's default", "mysql postgresql doris clickhouse", "iceberg paimon hive"),
  NOT_NULL("keep not null", "iceberg paimon mysql postgresql doris clickhouse", "hive"),
  AUTO_INCREMENT("keep auto_increment", "mysql postgresql", ""),
  FIELD_COMMENTS("keep a field's comment", "iceberg paimon", "hive"),
  FIELD_CHANGES("change a field inside a column", "iceberg", "paimon hive"),
  POSITIONS("put a column anywhere but last", "iceberg paimon mysql doris clickhouse", "hive"),
  /** Hive would change only its metadata, and then misread the old rows. */
  COLUMN_REMOVALS(
      "safely drop a column", "iceberg paimon mysql postgresql doris clickhouse", "hive"),
  COLUMN_RENAMES("safely rename a column", "iceberg paimon mysql postgresql clickhouse", "hive"),
  TIGHTENING(
      "make a column of an existing table not null",
      "mysql postgresql doris clickhouse",
      "iceberg hive"),
  NARROWING(
      "change a type other than by widening it",
      "mysql postgresql doris clickhouse",
      "paimon hive"),
  INDEX_CHANGES(
      "change the keys or indexes of a table", "mysql postgresql doris clickhouse", "iceberg hive"),
  PARTITIONS("hold declared partitions", "hive doris", "mysql");

  private final String what;
  private final String backends;
  private final String natively;

  Ability(String what, String backends, String natively) {
    this.what = what;
    this.backends = backends;
    this.natively = natively;
  }

  public boolean on(Backend backend) {
    return backend == Backend.OTHER || backend.isIn(backends);
  }

  public void require(Backend backend, Member member) {
    if (!on(backend)) {
      throw backend.cannot(member, what, natively);
    }
  }
}
