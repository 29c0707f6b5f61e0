package dev.catalogascode.core.project;

import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;

/**
 * A project as one environment sees it, with variables replaced and secrets not yet resolved.
 *
 * @param root the absolute folder of {@code catalog.yaml}
 * @param declarations at most one for each object, all in known catalogs
 */
public record Project(
    Path root,
    List<Path> sources,
    Environment environment,
    List<CatalogConfig> catalogs,
    List<Declaration> declarations,
    Governance governance) {
  public Project {
    catalogs = List.copyOf(catalogs);
    declarations = List.copyOf(declarations);
  }

  /** Returns the project with only some of its catalogs to connect to. */
  public Project withCatalogs(Predicate<CatalogConfig> wanted) {
    return new Project(
        root,
        sources,
        environment,
        catalogs.stream().filter(wanted).toList(),
        declarations,
        governance);
  }

  /** Returns the folder for this environment's local store and embedded catalogs. */
  public Path stateDirectory() {
    return root.resolve(".catalog").resolve(environment.name());
  }
}
