package dev.catalogascode.planner;

import dev.catalogascode.core.connector.EngineRules;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.project.CatalogConfig;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.planner.declared.DeclaredCatalog;
import dev.catalogascode.planner.declared.Normalization;

/** Finds what is wrong with a project's declarations, with no connection. */
public final class Validator {
  private Validator() {}

  public static void validate(
      Project project, CatalogConfig config, EngineRules rules, Diagnostics diagnostics) {
    DeclaredCatalog catalog = new DeclaredCatalog(project, config, rules, diagnostics);
    Normalization normalization = new Normalization(catalog, null, (id, setting) -> true);
    for (ObjectId id : Normalization.wanted(catalog)) {
      normalization.of(id).problems().forEach(problem -> diagnostics.add(catalog.locate(problem)));
    }
  }
}
