package dev.catalogascode.dsl;

import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.project.Declaration;
import dev.catalogascode.core.project.Governance;
import dev.catalogascode.core.project.Intent;
import dev.catalogascode.core.project.Project;
import dev.catalogascode.dsl.config.ConfigReader;
import dev.catalogascode.dsl.config.ProjectConfig;
import dev.catalogascode.dsl.config.Source;
import dev.catalogascode.dsl.config.SourceFiles;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.SourceText;
import dev.catalogascode.dsl.sql.SqlDefinitions;
import dev.catalogascode.dsl.syntax.Names;
import dev.catalogascode.dsl.tree.JsonTree;
import dev.catalogascode.dsl.tree.Node;
import dev.catalogascode.dsl.tree.YamlTree;
import dev.catalogascode.dsl.yaml.DefinitionReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a project. It runs no code, opens no connection and reads no secret. */
public final class ProjectReader {
  private final Path root;
  private final Diagnostics diagnostics;
  private final Map<ObjectId, Declaration> declarations = new LinkedHashMap<>();

  private final SqlDefinitions sql;

  private ProjectReader(Path root, Diagnostics diagnostics) {
    this.root = root;
    this.diagnostics = diagnostics;
    this.sql = new SqlDefinitions(diagnostics);
  }

  /**
   * Returns the project, unless {@code catalog.yaml} cannot be read. After errors it holds just the
   * sound declarations, so that they can be validated too; it must then not be planned.
   */
  public static Optional<Project> read(
      Path folder, String environment, Map<String, String> variables, Diagnostics diagnostics) {
    Path root = folder.toAbsolutePath().normalize();
    try {
      return new ConfigReader(root, diagnostics)
          .read(environment, variables)
          .map(new ProjectReader(root, diagnostics)::definitions);
    } catch (BadInput bad) {
      diagnostics.add(bad.diagnostic());
    } catch (OutOfMemoryError | StackOverflowError e) {
      // The limits are for one file. All that was read is garbage by now.
      diagnostics.error(
          "too-large",
          null,
          "the project does not fit Java's " + (e instanceof OutOfMemoryError ? "heap" : "stack"),
          "Look for variables that repeat or chain many others, or raise -Xmx or -Xss in"
              + " CATALOG_OPTS or MAVEN_OPTS.");
    }
    return Optional.empty();
  }

  /** Returns the first source that is a folder, or is to become one. */
  public static Optional<Path> firstFolder(
      Path root, String environment, Map<String, String> variables) {
    try {
      return new ConfigReader(root, new Diagnostics())
          .read(environment, variables).stream()
              .flatMap(config -> config.sources().stream().map(Source::path))
              .filter(path -> Files.isDirectory(path) || !SourceFiles.isDefinition(path))
              .findFirst();
    } catch (BadInput reportedByRead) {
      return Optional.empty();
    }
  }

  private Project definitions(ProjectConfig config) {
    Map<Path, Source> files = new LinkedHashMap<>();
    for (Source source : config.sources()) {
      BadInput.attempt(
          diagnostics,
          () ->
              SourceFiles.of(source, root)
                  .forEach(file -> files.merge(file, source, ProjectReader::closer)));
    }
    Set<String> catalogs = config.catalogNames();
    files.forEach(
        (file, source) ->
            BadInput.attempt(
                diagnostics,
                () ->
                    file(
                        file,
                        source,
                        new Names(source.context(file, catalogs), catalogs),
                        config)));
    for (Declaration declaration : sql.finish()) {
      // A YAML definition has the last word on what a script only drops.
      if (declaration.intent() == Intent.PRESENT || !declarations.containsKey(declaration.id())) {
        add(declaration);
      }
    }
    Map<Boolean, List<Declaration>> byGoverning =
        declarations.values().stream()
            .collect(Collectors.partitioningBy(declaration -> declaration.id().kind().governs()));
    return new Project(
        config.name(),
        root,
        config.sources().stream().map(source -> source.path().normalize()).toList(),
        config.environment(),
        config.catalogs(),
        byGoverning.getOrDefault(false, List.of()),
        new Governance(
            byGoverning.getOrDefault(true, List.of()), config.attachments(), config.governance()),
        config.lint());
  }

  /** A file that two sources cover belongs to the one that names it more closely. */
  private static Source closer(Source first, Source second) {
    return second.path().getNameCount() > first.path().getNameCount() ? second : first;
  }

  private void file(Path file, Source source, Names names, ProjectConfig config) {
    String extension = SourceFiles.extension(file);
    if (extension.endsWith("ql")) {
      sql.read(root, file, source.dialect(), names, config);
      return;
    }
    SourceText text = SourceText.read(root, file);
    List<Node> documents =
        extension.equals("json")
            ? JsonTree.read(text, config.variables(), diagnostics)
            : YamlTree.read(text, config.variables(), diagnostics);
    for (Node document : documents) {
      if (!document.isEmpty()) {
        BadInput.attempt(
            diagnostics,
            () -> DefinitionReader.read(document, names, diagnostics).ifPresent(this::add));
      }
    }
  }

  private void add(Declaration declaration) {
    Declaration first = declarations.putIfAbsent(declaration.id(), declaration);
    if (first != null) {
      diagnostics.error(
          "duplicate-object",
          declaration.position(Member.SELF),
          declaration.id() + " is already declared at " + first.position(Member.SELF),
          "Remove one of the two, or give it another name.");
    }
  }
}
