package dev.catalogascode.iceberg.translate;

import dev.catalogascode.core.change.Change;
import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.iceberg.engine.SchemaBuilder;
import dev.catalogascode.iceberg.engine.SpecBuilder;
import dev.catalogascode.iceberg.engine.TableOptions;
import dev.catalogascode.iceberg.engine.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.iceberg.MetadataUpdate;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.relocated.com.google.common.collect.Multimap;
import org.apache.iceberg.relocated.com.google.common.collect.Multimaps;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types.NestedField;

/** Turns all of one table's changes into its next metadata, which is then one commit. */
public final class TableEdit {
  private static final int ROOT_ID = -1;

  private final TableMetadata base;
  private final ObjectChange.Alter alter;
  private final Table before;
  private final Table after;
  private final Schema schema;
  private final int lastColumnId;

  public TableEdit(TableMetadata base, ObjectChange.Alter alter) {
    this.base = base;
    this.alter = alter;
    this.before = (Table) alter.before();
    this.after = (Table) alter.after();
    List<ColumnPath> added =
        alter.changes(Change.AddColumn.class).stream().map(Change.AddColumn::path).toList();
    SchemaBuilder builder =
        new SchemaBuilder(
            base.lastColumnId(),
            path ->
                added.stream().anyMatch(path::startsWith)
                    ? Optional.empty()
                    : SchemaBuilder.find(base.schema(), alter.livePath(path)));
    this.schema = builder.schema(after);
    this.lastColumnId = builder.lastId();
  }

  static int formatVersion(CatalogObject table) {
    return Integer.parseInt(
        table.settings().properties().getOrDefault(TableProperties.FORMAT_VERSION, "0"));
  }

  /** Returns the ids of a field and of all that it holds. */
  public static Set<Integer> idsWithin(Schema schema, ColumnPath path) {
    return new Schema(SchemaBuilder.find(schema, path).orElseThrow()).idToName().keySet();
  }

  public static boolean uses(PartitionSpec spec, Set<Integer> fieldIds) {
    return spec.fields().stream().map(PartitionField::sourceId).anyMatch(fieldIds::contains);
  }

  public TableMetadata result() {
    int version = Math.max(base.formatVersion(), formatVersion(after));
    TableMetadata.Builder next = TableMetadata.buildFrom(base).upgradeFormatVersion(version);
    if (!schema.sameSchema(base.schema())) {
      next.setCurrentSchema(schema, lastColumnId);
    }
    Set<Integer> dropped = new HashSet<>(base.schema().idToName().keySet());
    dropped.removeAll(schema.idToName().keySet());
    if (!alter.changes(Change.SetPartitioning.class).isEmpty() || uses(base.spec(), dropped)) {
      next.setDefaultPartitionSpec(SpecBuilder.evolve(after.partitioning(), schema, base, version));
    }
    // Readers fail on a spec whose source is gone. No file needs these: FileChecks saw to that.
    Set<Integer> orphaned =
        base.specs().stream()
            .filter(spec -> uses(spec, dropped))
            .map(PartitionSpec::specId)
            .collect(Collectors.toSet());
    if (!orphaned.isEmpty()) {
      new MetadataUpdate.RemovePartitionSpecs(orphaned).applyTo(next);
    }
    if (!alter.changes(Change.SetSortOrder.class).isEmpty()) {
      next.setDefaultSortOrder(Terms.sortOrder(after.sortOrders(), schema));
    }
    String location = after.settings().location();
    if (location != null && !location.equals(before.settings().location())) {
      next.setLocation(location);
    }
    Map<String, String> properties = properties();
    Set<String> removed = new HashSet<>(base.properties().keySet());
    removed.removeAll(properties.keySet());
    properties.entrySet().removeAll(base.properties().entrySet());
    return next.removeProperties(removed).setProperties(properties).build();
  }

  /** Applies only the differences, so that what others have set since the plan stays. */
  private Map<String, String> properties() {
    Map<String, String> old = TableOptions.stored(before.settings(), before.distribution());
    Map<String, String> wanted = TableOptions.stored(after.settings(), after.distribution());
    Map<String, String> properties = new HashMap<>();
    base.properties()
        .forEach(
            (key, value) -> {
              if (wanted.containsKey(key) || !old.containsKey(key)) {
                followColumn(key).ifPresent(followed -> properties.put(followed, value));
              }
            });
    wanted.forEach(
        (key, value) -> {
          if (!value.equals(old.get(key)) || namesColumnOf(schema, key)) {
            properties.put(key, value);
          }
        });
    properties.remove(TableProperties.FORMAT_VERSION);
    properties.computeIfPresent(
        TableProperties.DEFAULT_NAME_MAPPING, (key, json) -> nameMapping(json));
    return properties;
  }

  private static boolean namesColumnOf(Schema schema, String key) {
    return TableOptions.COLUMN_PREFIXES.stream()
        .anyMatch(
            prefix ->
                key.startsWith(prefix) && schema.findField(key.substring(prefix.length())) != null);
  }

  /** A property that names a missing column fails writers, so it follows a rename or a drop. */
  private Optional<String> followColumn(String key) {
    for (String prefix : TableOptions.COLUMN_PREFIXES) {
      if (key.startsWith(prefix)
          && namesColumnOf(base.schema(), key)
          && !namesColumnOf(schema, key)) {
        int id = base.schema().findField(key.substring(prefix.length())).fieldId();
        return Optional.ofNullable(schema.findColumnName(id)).map(name -> prefix + name);
      }
    }
    return Optional.of(key);
  }

  private String nameMapping(String json) {
    Map<Integer, NestedField> updates = new HashMap<>();
    Multimap<Integer, Integer> adds = Multimaps.newListMultimap(new HashMap<>(), ArrayList::new);
    Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
    TypeUtil.indexById(schema.asStruct())
        .forEach(
            (id, field) -> {
              NestedField old = base.schema().findField(id);
              int parent = parents.getOrDefault(id, ROOT_ID);
              if (old == null && parent <= base.lastColumnId()) {
                adds.put(parent, id);
                updates.put(id, field);
              } else if (old != null && !old.name().equals(field.name())) {
                updates.put(id, field);
              }
            });
    return updates.isEmpty()
        ? json
        : NameMappingParser.toJson(
            MappingUtil.update(NameMappingParser.fromJson(json), updates, adds));
  }
}
