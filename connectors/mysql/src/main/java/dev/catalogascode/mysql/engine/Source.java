package dev.catalogascode.mysql.engine;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.model.Table;
import java.util.Map;

/** What is kept of a live table: its resolved form, from before {@link Comparison}. */
public record Source(Table resolved, Map<String, String> triggerBodies)
    implements LiveObject.Details {
  public static Source of(LiveObject table) {
    return (Source) requireNonNull(table.details());
  }
}
