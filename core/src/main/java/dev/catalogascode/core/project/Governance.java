package dev.catalogascode.core.project;

import java.util.List;

/**
 * What the files say about governance, beyond what the declarations of other objects carry.
 *
 * @param definitions tags, policies and roles. A grant's path is still its privilege, then its
 *     target as written.
 * @param catalogs one declaration for each catalog, which has only tags, policies and an owner
 */
public record Governance(List<Declaration> definitions, List<Declaration> catalogs) {
  public Governance {
    definitions = List.copyOf(definitions);
    catalogs = List.copyOf(catalogs);
  }
}
