package dev.catalogascode.hive.inspect;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.hive.engine.Options;
import dev.catalogascode.hive.engine.Storage;
import dev.catalogascode.hive.engine.Stored;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;

/** A declared table as Hive 4 would have stored it, for use with no connection. */
public final class AssumedTables {
  /** Hive makes up the names of these constraints, so only a plan can show them. */
  private static final String UNNAMED = "(named by Hive)";

  private AssumedTables() {}

  public static LiveObject of(Table made) {
    Settings settings = made.settings();
    boolean managed = Options.isTransactional(settings);
    boolean translated = !managed && !settings.external();
    if (settings.format() == null) {
      settings =
          settings.with(
              Member.FORMAT, managed ? "orc" : Storage.of(settings).format().orElse(null));
    }
    if (translated) {
      settings = settings.with(Member.property(Options.PURGE), "TRUE");
    }
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(List.of());
    storage.setLocation(requireNonNullElse(settings.location(), LiveObject.UNKNOWN_LOCATION));
    var raw = new org.apache.hadoop.hive.metastore.api.Table();
    raw.setSd(storage);
    raw.setTableType(managed ? "MANAGED_TABLE" : "EXTERNAL_TABLE");
    raw.setParameters(Options.ofTable(settings));
    raw.putToParameters(Options.TRANSLATED, Boolean.toString(translated));
    return LiveTables.live(made.withSettings(settings), new Stored(made.name(), raw, rules(made)));
  }

  private static List<Stored.Rule> rules(Table table) {
    List<Stored.Rule> rules = new ArrayList<>();
    table
        .primaryKey()
        .ifPresent(key -> rules.add(Stored.Rule.key(Stored.Kind.PRIMARY, UNNAMED, 0, "", false)));
    for (Column column : table.columns()) {
      if (!column.nullable()) {
        rules.add(
            Stored.Rule.of(
                Stored.Kind.NOT_NULL, UNNAMED, column.name(), "", isEnforced(table, column)));
      }
      if (column.defaultValue() != null) {
        rules.add(Stored.Rule.of(Stored.Kind.DEFAULT, UNNAMED, column.name(), "", true));
      }
    }
    return rules;
  }

  /** A column takes one rule as it is created, and that is its default if it has one. */
  private static boolean isEnforced(Table table, Column column) {
    return Options.isTransactional(table.settings())
        || (!table.settings().external() && column.defaultValue() == null);
  }
}
