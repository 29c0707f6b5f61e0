package dev.catalogascode.iceberg.check;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.iceberg.client.Access;
import dev.catalogascode.iceberg.engine.CatalogType;
import dev.catalogascode.iceberg.engine.Names;
import dev.catalogascode.iceberg.engine.SchemaBuilder;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.iceberg.Schema;

/** Asks the catalog whether it can take a step, and then its files. */
public record CatalogChecks(Access access, CatalogType type, Path projectRoot) {
  public List<Problem> check(Step step, List<Step> plan) {
    Optional<String> noViews =
        step.change().id().kind() == ObjectKind.VIEW ? access.lacksViews() : Optional.empty();
    if (noViews.isPresent()) {
      return List.of(
          Problem.error(
              "unsupported",
              step.change().id(),
              Member.SELF,
              "this " + (type == CatalogType.JDBC ? "JDBC " : "") + "catalog cannot hold views",
              noViews.get()));
    }
    Optional<Refusal> refusal =
        type == CatalogType.HIVE ? refusedColumns(step, plan) : Optional.empty();
    if (refusal.isPresent()) {
      return List.of(refusal.get().about(step.change().id()));
    }
    return access
        .forReading()
        .map(catalog -> new FileChecks(catalog, projectRoot).check(step, plan))
        .orElse(List.of());
  }

  private Optional<Refusal> refusedColumns(Step step, List<Step> plan) {
    if (step.change() instanceof ObjectChange.Create create
        && create.object() instanceof Table table) {
      return access.refusesColumns(Optional.empty(), columnsOf(table));
    }
    return step.label().equals("alter")
            && step.change() instanceof ObjectChange.Alter alter
            && alter.after() instanceof Table table
        ? access.refusesColumns(
            Optional.of(Names.identifier(Step.liveId(alter.id(), plan).name())), columnsOf(table))
        : Optional.empty();
  }

  private static Schema columnsOf(Table table) {
    return SchemaBuilder.forNewTable()
        .schema(Table.builder(table.name()).columns(table.columns()).build());
  }
}
