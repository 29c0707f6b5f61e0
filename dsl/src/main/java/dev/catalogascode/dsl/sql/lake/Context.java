package dev.catalogascode.dsl.sql.lake;

import static java.util.Objects.requireNonNullElse;

import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.dsl.source.BadInput;
import dev.catalogascode.dsl.sql.Dialect;
import dev.catalogascode.dsl.sql.State;
import dev.catalogascode.dsl.syntax.Names;
import dev.catalogascode.dsl.syntax.Token;
import dev.catalogascode.dsl.syntax.Tokens;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a file's statements share: its dialect, its engine, and the schema that is in use. */
public final class Context {
  private final State state;
  private final Dialect dialect;
  private final Map<String, String> providers;
  private final Diagnostics diagnostics;
  private final Set<String> aliases = new HashSet<>();
  private final Set<String> temporary = new HashSet<>();
  private final Names start;
  private Names names;
  private @Nullable String presumedAlias;

  /**
   * Starts a file.
   *
   * @param providers by catalog
   */
  public Context(
      State state,
      Dialect dialect,
      Names names,
      Map<String, String> providers,
      Diagnostics diagnostics) {
    this.state = state;
    this.dialect = dialect;
    this.start = names;
    this.names = names;
    this.providers = providers;
    this.diagnostics = diagnostics;
  }

  State state() {
    return state;
  }

  Dialect dialect() {
    return dialect;
  }

  Diagnostics diagnostics() {
    return diagnostics;
  }

  Set<String> temporary() {
    return temporary;
  }

  String provider(ObjectName name) {
    return providers.getOrDefault(name.catalog(), "");
  }

  /** Notes a name under which the engine knows this file's catalog. */
  void alias(String catalog) {
    aliases.add(catalog);
  }

  void use(Tokens tokens) {
    if (tokens.peek(1).isName() && tokens.accept("catalog")) {
      String catalog = tokens.name();
      alias(catalog);
      names =
          names.catalogs().contains(catalog) && !catalog.equals(start.context().get(0))
              ? new Names(List.of(catalog), names.catalogs())
              : start;
    } else {
      if (tokens.peek(1).isName()) {
        tokens.acceptAny("database", "schema", "namespace");
      }
      boolean isCatalog =
          dialect == Dialect.SPARK
              && tokens.peek(1).kind() == Token.Kind.END
              && names.catalogs().contains(tokens.peek().value());
      names =
          new Names(
              isCatalog ? List.of(tokens.name()) : schemaName(tokens).parts(), names.catalogs());
    }
    tokens.expectEnd();
  }

  ObjectName schemaName(Tokens tokens) {
    SourcePosition position = tokens.position();
    List<String> parts = path(tokens);
    return parts.size() > 1
        ? stored(names.schema(inOwnCatalog(parts, position), position))
        : stored(ObjectName.of(names.context().get(0), parts.get(0)));
  }

  ObjectName objectName(Tokens tokens) {
    SourcePosition position = tokens.position();
    List<String> parts = path(tokens);
    return stored(names.inSql(parts.size() > 2 ? inOwnCatalog(parts, position) : parts, position));
  }

  /**
   * Where schemas do not nest, a first part that is no catalog of the project can only be the
   * engine's name for this one.
   */
  private List<String> inOwnCatalog(List<String> parts, SourcePosition position) {
    String own = names.context().get(0);
    boolean isOwn =
        !names.catalogs().contains(parts.get(0))
            && (aliases.contains(parts.get(0)) || "paimon".equals(providers.get(own)));
    if (isOwn && !aliases.contains(parts.get(0))) {
      presumedAlias = requireNonNullElse(presumedAlias, parts.get(0));
      if (parts.get(0).equalsIgnoreCase("spark_catalog") || !presumedAlias.equals(parts.get(0))) {
        throw new BadInput(
            "unknown-catalog",
            position,
            parts.get(0) + " may be another catalog than " + own,
            "If it is, move the statement out of the definitions. If not, leave out its name.");
      }
    }
    return isOwn ? Stream.concat(Stream.of(own), parts.stream().skip(1)).toList() : parts;
  }

  private List<String> path(Tokens tokens) {
    List<String> parts = tokens.path();
    // Hive takes `db.table` for two names.
    return dialect == Dialect.HIVE
        ? parts.stream().flatMap(part -> Arrays.stream(part.split("\\.", -1))).toList()
        : parts;
  }

  private ObjectName stored(ObjectName name) {
    return dialect == Dialect.HIVE ? name.inLowerCase() : name;
  }
}
