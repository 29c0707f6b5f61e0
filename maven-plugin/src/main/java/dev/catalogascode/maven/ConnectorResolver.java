package dev.catalogascode.maven;

import dev.catalogascode.core.diagnostic.CatalogException;
import java.nio.file.Path;
import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/**
 * Fetches a connector when a catalog needs it, so that a project downloads only its own engines.
 */
record ConnectorResolver(RepositorySystem repositories, MavenSession session, String version) {
  List<Path> jars(String name) {
    DefaultArtifact connector =
        new DefaultArtifact("dev.catalogascode", "catalog-connector-" + name, "jar", version);
    // As the root, it gets the versions that its pom manages, which are those it was tested with.
    CollectRequest collect =
        new CollectRequest(
            new Dependency(connector, "runtime"),
            session.getCurrentProject().getRemotePluginRepositories());
    try {
      return repositories
          .resolveDependencies(session.getRepositorySession(), new DependencyRequest(collect, null))
          .getArtifactResults()
          .stream()
          .map(result -> result.getArtifact().getFile().toPath())
          .toList();
    } catch (DependencyResolutionException e) {
      if (e.getResult().getArtifactResults().size() == 1
          && e.getResult().getArtifactResults().get(0).isMissing()) {
        return List.of();
      }
      throw new CatalogException(
          "unresolved-connector",
          "cannot fetch " + connector + ": " + e.getMessage(),
          "Check the provider's spelling, and Maven's plugin repositories.",
          e);
    }
  }
}
