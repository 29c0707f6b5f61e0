package dev.catalogascode.site;

import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jsoup.nodes.Element;

/** The locations of a catalog, a schema or a fileset, and a fileset's layout. */
record StorageSections(Inventory inventory, Element page, ObjectId id) {
  /** Returns whether a property is among what these sections show. */
  static boolean shows(CatalogObject object, String key) {
    return key.startsWith(Fileset.LOCATION_PREFIX)
        || (object instanceof Fileset && key.startsWith(Fileset.LAYOUT_PREFIX));
  }

  void add() {
    Map<String, Element> locations = new TreeMap<>();
    addLocations(id, locations);
    if (inventory.object(id) instanceof Fileset fileset) {
      Html.term(
          page.expectFirst(".facts"),
          "Type",
          List.of(Html.text(fileset.isManaged() ? "managed" : "external")));
      addLocations(id.parent(), locations);
      addLocations(ObjectId.container(ObjectName.of(id.name().catalog())), locations);
      Html.table(page, "Layout", List.of("Key", "Value"), Html.settings(fileset.layout()));
    }
    Html.table(
        page,
        "Locations",
        List.of("Location", "Name", "Inherited from"),
        List.copyOf(locations.values()));
  }

  private void addLocations(ObjectId level, Map<String, Element> rows) {
    Fileset.locations(inventory.object(level).settings())
        .forEach(
            (name, location) ->
                rows.putIfAbsent(
                    name,
                    Html.row(
                        Html.code(location),
                        Html.code(name.equals(Fileset.UNNAMED) ? "" : name),
                        level.equals(id) ? Html.text("") : Html.link(level))));
  }
}
