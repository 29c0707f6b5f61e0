package dev.catalogascode.dsl;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.Spelling;
import dev.catalogascode.core.project.CatalogConfig;
import dev.catalogascode.core.project.Declaration;
import dev.catalogascode.dsl.config.ProjectConfig;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.source.Limit;
import dev.catalogascode.dsl.source.SourceText;
import dev.catalogascode.dsl.source.SourceWindow;
import dev.catalogascode.dsl.source.Variables;
import dev.catalogascode.dsl.sql.Dialect;
import dev.catalogascode.dsl.sql.Script;
import dev.catalogascode.dsl.sql.State;
import dev.catalogascode.dsl.sql.Statement;
import dev.catalogascode.dsl.sql.lake.Context;
import dev.catalogascode.dsl.sql.lake.LakeFile;
import dev.catalogascode.dsl.sql.mysql.Statements;
import dev.catalogascode.dsl.syntax.Names;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Folds a project's SQL files, in order, into one final state. */
final class SqlDefinitions {
  private static final Pattern UNDO =
      Pattern.compile("(.*/)?U\\d[^/]*__[^/]*|.*[._](?i:down\\.sql)");

  private final Diagnostics diagnostics;
  private final State state;
  private final Map<String, Integer> skipped = new TreeMap<>();
  private @Nullable SourcePosition firstSkipped;

  /** Starts with nothing declared. */
  SqlDefinitions(Diagnostics diagnostics) {
    this.diagnostics = diagnostics;
    this.state = new State();
  }

  /**
   * Evaluates one file.
   *
   * @param dialect null for the dialect of its catalog
   */
  void read(Path root, Path file, @Nullable String dialect, Names names, ProjectConfig config) {
    SourceWindow.open(
        root,
        file,
        Limit.SQL_BYTES,
        Script.WINDOW,
        window -> {
          read(window, dialect, names, config);
          return window;
        });
  }

  private void read(
      SourceWindow window, @Nullable String dialect, Names names, ProjectConfig config) {
    SourceText text = window.part();
    SourcePosition start = text.position(0);
    if (UNDO.matcher(start.file()).matches()) {
      skip("undo migration", start);
      return;
    }
    if (names.context().isEmpty()) {
      throw new BadInput(
          "incomplete-name",
          start,
          "nothing says which catalog this file describes",
          "Keep it in a folder named after the catalog, or give its source a catalog.");
    }
    String catalog = names.schema(List.of("any"), start).catalog();
    Map<String, String> providers =
        config.catalogs().stream()
            .collect(Collectors.toMap(CatalogConfig::name, CatalogConfig::engine));
    Dialect language =
        Optional.ofNullable(dialect)
            .map(word -> Dialect.valueOf(word.toUpperCase(Locale.ROOT)))
            .or(() -> Dialect.of(providers.getOrDefault(catalog, ""), text))
            .orElseThrow(
                () ->
                    new BadInput(
                        "unsupported",
                        start,
                        "nothing says which dialect of SQL " + catalog + " takes",
                        "Give the source a dialect, or describe the catalog in YAML."));
    BiConsumer<Statement, Variables> evaluator =
        language == Dialect.MYSQL
            ? new Statements(state, names, this::skip)::evaluate
            : new LakeFile(new Context(state, language, names, providers, diagnostics), this::skip)
                ::evaluate;
    state.startFile();
    new Script(window, language, diagnostics)
        .forEach(
            statement -> {
              BadInput.attempt(diagnostics, () -> evaluator.accept(statement, config.variables()));
              state.checkSize(statement.position());
            });
  }

  private void skip(String kind, SourcePosition position) {
    skipped.merge(kind, 1, Integer::sum);
    firstSkipped = requireNonNullElse(firstSkipped, position);
  }

  /** Returns the declarations, and warns once of all that was skipped. */
  List<Declaration> finish() {
    if (!skipped.isEmpty()) {
      diagnostics.warning(
          "skipped-statements",
          firstSkipped,
          "skipped, and never run: "
              + Spelling.list(
                  skipped.entrySet().stream()
                      .map(kind -> kind.getValue() + " " + kind.getKey() + "(s)")
                      .toList()),
          "Only schemas, tables and views are managed. Run the rest by other means if you need"
              + " it.");
    }
    return state.declarations();
  }
}
