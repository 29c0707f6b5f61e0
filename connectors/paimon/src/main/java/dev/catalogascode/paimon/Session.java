package dev.catalogascode.paimon;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.change.Step;
import dev.catalogascode.core.connector.CatalogSession;
import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.connector.LiveCatalog;
import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.connector.Scope;
import dev.catalogascode.core.model.Table;
import dev.catalogascode.paimon.client.Access;
import dev.catalogascode.paimon.execute.Executor;
import dev.catalogascode.paimon.inspect.Inspector;
import java.util.List;

/** An open Paimon catalog. */
final class Session implements CatalogSession {
  private final Access access;
  private final Rules rules;

  Session(ConnectionSettings settings) {
    this.access = new Access(settings);
    this.rules = new Rules(access.type());
  }

  @Override
  public EngineRules rules() {
    return rules;
  }

  @Override
  public LiveCatalog inspect(Scope scope) {
    return access
        .forReading()
        .map(catalog -> new Inspector(catalog, access).inspect(scope))
        .orElse(LiveCatalog.EMPTY);
  }

  @Override
  public List<Problem> check(Step step, List<Step> plan) {
    if (!step.label().equals("alter")
        || !(step.change() instanceof ObjectChange.Alter alter
            && alter.after() instanceof Table table)) {
      return List.of();
    }
    return access
        .metastore()
        .flatMap(server -> server.refusal(Step.liveId(alter.id(), plan).name(), table))
        .map(refusal -> refusal.about(alter.id()))
        .stream()
        .toList();
  }

  @Override
  public void execute(Step step) {
    new Executor(access.forWriting(), access.metastore()).execute(step.change());
  }

  @Override
  public void close() {
    access.close();
  }
}
