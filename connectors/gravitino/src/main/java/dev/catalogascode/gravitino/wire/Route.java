package dev.catalogascode.gravitino.wire;

import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.stream.Collectors;

/** A path below {@code /api}, with every name in it encoded. */
public record Route(String path) {
  public static final Route ROOT = new Route("");
  public static final Route METALAKES = ROOT.then("metalakes");

  /** Joins the levels of a nested schema. */
  public static final String LEVELS = ":";

  public Route then(String... names) {
    return new Route(
        path + Arrays.stream(names).map(name -> "/" + encoded(name)).collect(Collectors.joining()));
  }

  public Route with(String parameter, String value) {
    return new Route(path + (path.contains("?") ? "&" : "?") + parameter + "=" + encoded(value));
  }

  /** From a metalake, returns where the objects of a kind are listed and created. */
  public Route all(ObjectKind kind, ObjectName parent) {
    return (kind == ObjectKind.SCHEMA
            ? then("catalogs", parent.catalog())
            : of(ObjectId.container(parent)))
        .then(plural(kind));
  }

  /** From a metalake, returns where an object is created. */
  public Route siblings(ObjectId id) {
    return id.name().isCatalog() ? then(plural(id.kind())) : all(id.kind(), id.name().parent());
  }

  /** From a metalake, returns an object's own route. */
  public Route of(ObjectId id) {
    return siblings(id).then(name(id));
  }

  /** Returns an object's name within its parent, which for a schema holds all its levels. */
  public static String name(ObjectId id) {
    return id.kind() == ObjectKind.SCHEMA
        ? String.join(LEVELS, id.name().withinCatalog())
        : id.name().last();
  }

  public static String plural(ObjectKind kind) {
    return kind == ObjectKind.POLICY ? "policies" : kind.word() + "s";
  }

  private static String encoded(String name) {
    return URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20").replace("*", "%2A");
  }
}
