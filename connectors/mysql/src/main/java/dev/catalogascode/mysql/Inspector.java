package dev.catalogascode.mysql;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.Schema;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.core.model.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads schemas with a fixed number of queries, whatever their size. */
final class Inspector {
  private static final int MAX_NAMES_IN_FILTER = 1000;
  private static final Pattern OPTION = Pattern.compile("`?(\\w+)`?=['\"]?(\\w*)");

  /** A table as it was read, before {@link Comparison}. */
  record Resolved(Table table, Map<String, String> triggerBodies) implements LiveObject.Details {}

  /** The account whose rights a view runs with, as {@code USER@HOST}. */
  record Definer(String account) implements LiveObject.Details {}

  private final Database database;
  private final Server server;
  private final Scope scope;
  private final Set<ObjectId> listed = new HashSet<>();
  private final Map<ObjectId, LiveObject> objects = new HashMap<>();
  private final Map<ObjectId, String> unreadable = new HashMap<>();
  private final Map<String, ObjectName> schemas = new HashMap<>();

  Inspector(Database database, Server server, Scope scope) {
    this.database = database;
    this.server = server;
    this.scope = scope;
  }

  static Table resolved(LiveObject table) {
    return ((Resolved) requireNonNull(table.details())).table();
  }

  LiveCatalog inspect() {
    if (!scope.schemas().isEmpty()) {
      readSchemas();
    }
    if (!schemas.isEmpty()) {
      for (List<String> row :
          database.rows(
              select()
                  + "table_schema, table_name, table_type FROM information_schema.tables WHERE"
                  + " table_schema IN ("
                  + Sql.strings(schemas.keySet())
                  + ")")) {
        name(row)
            .ifPresent(
                name ->
                    listed.add(
                        row.get(2).equals("VIEW") ? ObjectId.view(name) : ObjectId.table(name)));
      }
      readTables(wanted(ObjectKind.TABLE));
      readViews(wanted(ObjectKind.VIEW));
    }
    return new LiveCatalog(listed, objects, unreadable);
  }

  /**
   * Left to itself, MySQL 8.4 scans the columns and indexes of the whole server for one schema's.
   * Hints change no result, and one that it cannot place is ignored.
   */
  private String select() {
    return server.mariadb()
        ? "SELECT "
        : "SELECT /*+ SET_VAR(max_seeks_for_key = 1) JOIN_PREFIX(cat@`select#2`, sch@`select#2`,"
            + " tbl@`select#2`) */ ";
  }

  private Set<ObjectName> wanted(ObjectKind kind) {
    return listed.stream()
        .filter(id -> id.kind() == kind && scope.reads(id.name()))
        .map(ObjectId::name)
        .collect(Collectors.toSet());
  }

  private void readSchemas() {
    ObjectName catalog = ObjectName.of(scope.schemas().iterator().next().catalog());
    boolean listsAll = scope.schemas().contains(catalog);
    String filter =
        listsAll
            ? "NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema')"
            : "IN (" + Sql.strings(scope.schemas().stream().map(ObjectName::last).toList()) + ")";
    String extras = server.mariadb() ? "schema_comment, 'NO'" : "'', default_encryption";
    for (List<String> row :
        database.rows(
            "SELECT schema_name, default_collation_name, "
                + extras
                + " FROM information_schema.schemata WHERE schema_name "
                + filter)) {
      ObjectName name = catalog.child(row.get(0));
      if (listsAll) {
        listed.add(ObjectId.container(name));
      }
      if (scope.schemas().contains(name)) {
        Settings settings =
            Settings.of(
                    row.get(2).isEmpty() ? null : row.get(2),
                    Map.of("collate", Collations.spelling(row.get(1))))
                .with(Member.property("encryption"), row.get(3).equals("YES") ? "y" : null);
        Schema schema = new Schema(name, settings);
        schemas.put(row.get(0), name);
        listed.add(schema.id());
        objects.put(
            schema.id(),
            new LiveObject(
                schema, Set.of(), Set.of(Member.property("encryption")), List.of(), null));
      }
    }
  }

  private Optional<ObjectName> name(List<String> row) {
    return Optional.ofNullable(schemas.get(row.get(0))).map(schema -> schema.child(row.get(1)));
  }

  /** Runs a query whose first two columns name a table, and groups the other columns by it. */
  private Map<ObjectName, List<List<String>>> byTable(
      Set<ObjectName> names, String schemaColumn, String tableColumn, String select, String rest) {
    String where =
        schemaColumn
            + " IN ("
            + Sql.strings(names.stream().map(name -> name.parent().last()).distinct().toList())
            + ")";
    if (names.size() <= MAX_NAMES_IN_FILTER) {
      // MariaDB opens every table that the filter lets through.
      where +=
          " AND "
              + tableColumn
              + " IN ("
              + Sql.strings(names.stream().map(ObjectName::last).distinct().toList())
              + ")";
    }
    Map<ObjectName, List<List<String>>> groups = new HashMap<>();
    for (List<String> row :
        database.rows(
            (schemaColumn.equals("table_schema") ? select() : "SELECT ")
                + schemaColumn
                + ", "
                + tableColumn
                + ", "
                + select
                + " WHERE "
                + where
                + " "
                + rest)) {
      name(row)
          .ifPresent(
              name ->
                  groups
                      .computeIfAbsent(name, key -> new ArrayList<>())
                      .add(row.subList(2, row.size())));
    }
    return groups;
  }

  private Map<ObjectName, List<List<String>>> byTable(
      Set<ObjectName> names, String select, String rest) {
    return byTable(names, "table_schema", "table_name", select, rest);
  }

  private void readTables(Set<ObjectName> names) {
    if (names.isEmpty()) {
      return;
    }
    TableRows reader = new TableRows(server);
    var tables =
        byTable(
            names,
            "engine, table_collation, create_options, table_comment, table_type FROM"
                + " information_schema.tables",
            "");
    var columns = byTable(names, reader.columnQuery(), "ORDER BY ordinal_position");
    var indexes =
        byTable(names, reader.indexQuery(), server.mariadb() ? "" : "ORDER BY seq_in_index");
    var keyColumns =
        byTable(
            names,
            TableRows.KEY_COLUMN_QUERY,
            "AND referenced_table_name IS NOT NULL ORDER BY ordinal_position");
    var keyRules = byTable(names, "constraint_schema", "table_name", TableRows.KEY_RULE_QUERY, "");
    var checks =
        byTable(
            names,
            server.mariadb() ? "constraint_schema" : "table_schema",
            "table_name",
            reader.checkQuery(),
            "");
    var partitions = partitions(tables);
    var triggers =
        byTable(
            names,
            "event_object_schema",
            "event_object_table",
            "trigger_name, action_statement FROM information_schema.triggers",
            "ORDER BY 3");
    for (ObjectName name : names) {
      Function<Map<ObjectName, List<List<String>>>, List<List<String>>> own =
          all -> all.getOrDefault(name, List.of());
      if (own.apply(columns).isEmpty() || own.apply(tables).isEmpty()) {
        unreadable.put(
            ObjectId.table(name),
            "the server shows no columns; it may be damaged, or the account may lack rights");
        continue;
      }
      List<LiveObject.Leftover> leftovers = new ArrayList<>();
      Map<String, String> bodies = new TreeMap<>();
      own.apply(triggers).forEach(row -> bodies.put(row.get(0), row.get(1)));
      Table.Builder table =
          Table.builder(name)
              .settings(settings(own.apply(tables).get(0), leftovers))
              .columns(
                  own.apply(columns).stream().map(row -> reader.column(row, leftovers)).toList())
              .indexes(reader.indexes(own.apply(indexes)))
              .constraints(
                  reader.constraints(
                      name,
                      own.apply(keyColumns),
                      keyRules(name, own.apply(keyColumns), own.apply(keyRules)),
                      own.apply(checks)));
      PartitionRows.read(own.apply(partitions), table);
      add(server.mariadb() ? MariadbJson.fold(table.build()) : table.build(), bodies, leftovers);
    }
  }

  /** MariaDB hides a key's actions from an account that has only SELECT, except in SHOW CREATE. */
  private List<List<String>> keyRules(
      ObjectName table, List<List<String>> columns, List<List<String>> rules) {
    return columns.isEmpty() || !rules.isEmpty()
        ? rules
        : TableRows.keyRules(database.createStatement(table));
  }

  private Map<ObjectName, List<List<String>>> partitions(
      Map<ObjectName, List<List<String>>> tables) {
    Set<ObjectName> partitioned = new HashSet<>(tables.keySet());
    // MySQL leaves the word out for PARTITION BY KEY (), but has no table to open.
    partitioned.removeIf(
        name ->
            server.mariadb()
                && !requireNonNull(tables.get(name)).get(0).get(2).contains("partitioned"));
    return partitioned.isEmpty()
        ? Map.of()
        : byTable(
            partitioned,
            PartitionRows.QUERY,
            "AND partition_name IS NOT NULL ORDER BY partition_ordinal_position");
  }

  private void add(
      Table table, Map<String, String> triggerBodies, List<LiveObject.Leftover> leftovers) {
    triggerBodies
        .keySet()
        .forEach(
            name -> leftovers.add(new LiveObject.Leftover(Member.SELF, "the trigger " + name)));
    Table compared =
        new Comparison(server).of(table, table.settings().properties().getOrDefault("collate", ""));
    // Aria's own defaults show among its options.
    Set<Member> engineMade = Set.of(Member.property("transactional"));
    objects.put(
        table.id(),
        new LiveObject(
            compared,
            engineMade,
            Set.of(Member.property("encryption")),
            leftovers,
            new Resolved(table, triggerBodies)));
  }

  private static Settings settings(List<String> row, List<LiveObject.Leftover> leftovers) {
    Map<String, String> options =
        new HashMap<>(
            Map.of(
                "engine", Options.engine(row.get(0)), "collate", Collations.spelling(row.get(1))));
    Matcher option = OPTION.matcher(row.get(2).toLowerCase(Locale.ROOT));
    while (option.find()) {
      if (Options.isKnown(option.group(1))) {
        options.put(option.group(1), option.group(2));
      } else if (!Options.AT_CREATION.contains(option.group(1))) {
        leftovers.add(new LiveObject.Leftover(Member.SELF, "the option " + option.group(1)));
      }
    }
    if (!row.get(4).equals("BASE TABLE")) {
      leftovers.add(new LiveObject.Leftover(Member.SELF, "the table type " + row.get(4)));
    }
    return Settings.of(row.get(3).isEmpty() ? null : row.get(3), options);
  }

  private void readViews(Set<ObjectName> names) {
    if (names.isEmpty()) {
      return;
    }
    var rows =
        byTable(
            names,
            "view_definition, check_option, security_type, "
                + (server.mariadb() ? "algorithm" : "''")
                + ", definer FROM information_schema.views",
            "");
    for (ObjectName name : names) {
      List<String> row = rows.getOrDefault(name, List.of(List.of(""))).get(0);
      if (row.get(0).isEmpty()) {
        unreadable.put(ObjectId.view(name), "the account lacks SHOW VIEW");
        continue;
      }
      Map<String, String> options =
          new HashMap<>(
              Map.of("check_option", row.get(1), "security", row.get(2), "algorithm", row.get(3)));
      options.replaceAll((key, value) -> value.toLowerCase(Locale.ROOT));
      options.values().remove("");
      View view =
          new View(
              name,
              Map.of(View.CATALOG_DIALECT, Views.exactText(name, row.get(0), database)),
              List.of(),
              Settings.of(null, options));
      objects.put(
          view.id(), new LiveObject(view, Set.of(), Set.of(), List.of(), new Definer(row.get(4))));
    }
  }
}
