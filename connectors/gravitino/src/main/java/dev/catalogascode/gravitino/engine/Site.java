package dev.catalogascode.gravitino.engine;

import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.Settings;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The facts of one catalog on one server.
 *
 * @param catalog as it is live, or as declared until it exists
 * @param secretKeys the keys of its properties that no plan shows
 * @param missingMetalake the metalake's name if it has to be created, and otherwise empty
 * @param locations the catalog's locations that its connection gives
 * @param seesEveryTag whether no tag of the metalake is hidden from the user
 */
public record Site(
    Settings catalog,
    Version version,
    Set<String> secretKeys,
    String missingMetalake,
    Map<Member, String> locations,
    boolean seesEveryTag) {
  /** Takes the facts that are known with no connection. */
  public Site(Settings catalog, Version version, Set<String> secretKeys, String missingMetalake) {
    this(catalog, version, secretKeys, missingMetalake, Map.of(), true);
  }

  /** Returns the facts of another catalog on the same server. */
  public Site of(Settings other) {
    return new Site(other, version, Set.of(), "", Map.of(), seesEveryTag);
  }

  /** Also counts the JDBC providers that are otherwise left for the server to judge. */
  public boolean isJdbc() {
    return Backend.provider(String.valueOf(catalog.format())).startsWith("jdbc-");
  }

  public Backend backend() {
    return Backend.of(catalog.format());
  }

  public Options options(ObjectKind kind) {
    return new Options(backend(), kind);
  }

  /** Returns the catalog's type in Gravitino. */
  public String type() {
    return backend() == Backend.FILESET
        ? "fileset"
        : switch (String.valueOf(catalog.format())) {
          case "kafka" -> "messaging";
          case "model" -> "model";
          default -> "relational";
        };
  }

  /** Paimon with no metastore keeps no views, and nothing of a schema but its name. */
  public boolean isBarePaimon() {
    return backend() == Backend.PAIMON
        && "filesystem".equalsIgnoreCase(catalog.properties().get("catalog-backend"));
  }

  /** Returns the kinds of object that schemas hold here. */
  public List<ObjectKind> contents() {
    if (!type().equals("relational")) {
      return backend() == Backend.FILESET ? List.of(ObjectKind.FILESET) : List.of();
    }
    return Ability.VIEWS.on(backend()) && version.has(Version.Feature.VIEWS) && !isBarePaimon()
        ? List.of(ObjectKind.TABLE, ObjectKind.VIEW)
        : List.of(ObjectKind.TABLE);
  }
}
