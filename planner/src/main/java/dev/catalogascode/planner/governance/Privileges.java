package dev.catalogascode.planner.governance;

import dev.catalogascode.core.model.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** The privileges, and where each may be granted. */
final class Privileges {
  /** The scope above all catalogs. */
  static final String METALAKE = "metalake";

  private static final Map<String, ObjectKind> USE =
      Map.of(
          "SELECT_TABLE",
          ObjectKind.TABLE,
          "MODIFY_TABLE",
          ObjectKind.TABLE,
          "SELECT_VIEW",
          ObjectKind.VIEW,
          "READ_FILESET",
          ObjectKind.FILESET,
          "WRITE_FILESET",
          ObjectKind.FILESET,
          "APPLY_TAG",
          ObjectKind.TAG,
          "APPLY_POLICY",
          ObjectKind.POLICY);
  private static final Set<String> CREATE_IN_SCHEMA =
      Set.of("CREATE_TABLE", "CREATE_VIEW", "CREATE_FILESET");
  private static final Set<String> CREATE_IN_METALAKE = Set.of("CREATE_TAG", "CREATE_POLICY");

  /** Gravitino lets nobody reach an object without the first two. */
  private static final Map<String, List<String>> ON_CONTAINERS =
      Map.of(
          "USE_CATALOG", List.of(METALAKE, "catalog"),
          "USE_SCHEMA", List.of(METALAKE, "catalog", "schema"),
          "CREATE_SCHEMA", List.of(METALAKE, "catalog"));

  private Privileges() {}

  static List<String> all() {
    return Stream.of(USE.keySet(), CREATE_IN_SCHEMA, CREATE_IN_METALAKE, ON_CONTAINERS.keySet())
        .flatMap(Set::stream)
        .sorted()
        .toList();
  }

  /** Returns the kinds of object that a privilege may be granted on, from the widest. */
  static List<String> scopes(String privilege) {
    ObjectKind used = USE.get(privilege);
    List<String> scopes = new ArrayList<>(List.of(METALAKE));
    if (CREATE_IN_SCHEMA.contains(privilege) || (used != null && !used.governs())) {
      scopes.addAll(List.of("catalog", "schema"));
    }
    if (used != null) {
      scopes.add(used.word());
    }
    return ON_CONTAINERS.getOrDefault(privilege, scopes);
  }
}
