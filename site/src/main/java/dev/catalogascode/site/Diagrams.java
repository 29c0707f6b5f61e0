package dev.catalogascode.site;

import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectName;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.elk.core.options.EdgeRouting;
import org.jsoup.nodes.Element;

/** Chooses what each page's diagrams show, and keeps them small enough to be read. */
final class Diagrams {
  private static final String LINEAGE = "Lineage";
  private static final String FOREIGN_KEYS = "Foreign keys";
  private static final int MOST_AROUND_ONE = 20;
  private static final int MOST_IN_OVERVIEW = 60;

  private final Inventory inventory;
  private final Graph lineage;
  private final Graph foreignKeys;

  Diagrams(Inventory inventory) {
    this.inventory = inventory;
    this.lineage = Graph.lineage(inventory);
    this.foreignKeys = Graph.foreignKeys(inventory);
  }

  /** Draws a table or a view among its neighbours, and lists all the direct ones. */
  void around(Element page, ObjectId id) {
    draw(page, LINEAGE, lineage.through(id.name(), MOST_AROUND_ONE), MOST_AROUND_ONE, id::equals)
        .ifPresent(section -> neighbours(section, lineage, id.name(), "Reads", "Read by"));
    draw(page, FOREIGN_KEYS, foreignKeys.touching(List.of(id)), MOST_AROUND_ONE, id::equals)
        .ifPresent(
            section -> neighbours(section, foreignKeys, id.name(), "Referenced by", "References"));
  }

  /** Draws the lineage of whole objects. */
  void lineageOf(Element page, List<ObjectId> objects) {
    List<Link> links = lineage.touching(objects).stream().map(Link::betweenObjects).toList();
    draw(page, LINEAGE, links, MOST_IN_OVERVIEW, id -> false);
  }

  void foreignKeysOf(Element page, List<ObjectId> objects) {
    draw(page, FOREIGN_KEYS, foreignKeys.touching(objects), MOST_IN_OVERVIEW, id -> false);
  }

  /** Returns the columns that a view's column is made of. */
  List<Link.End> origins(ObjectId view, String column) {
    return lineage.arriving(view.name()).stream()
        .filter(link -> link.to().column().equals(column) && !link.from().column().isEmpty())
        .map(Link::from)
        .toList();
  }

  private Optional<Element> draw(
      Element page, String title, List<Link> links, int most, Predicate<ObjectId> isFocus) {
    if (links.isEmpty()) {
      return Optional.empty();
    }
    Set<ObjectName> shown = new HashSet<>();
    List<Link> kept = new ArrayList<>();
    for (Link link : links) {
      List<ObjectName> added =
          Stream.of(link.from().object(), link.to().object())
              .distinct()
              .filter(name -> !shown.contains(name))
              .toList();
      if (shown.size() + added.size() <= most) {
        shown.addAll(added);
        kept.add(link);
      }
    }
    // Right angles merge the arrows of one row, which would hide which column feeds which.
    EdgeRouting routing = title.equals(LINEAGE) ? EdgeRouting.POLYLINE : EdgeRouting.ORTHOGONAL;
    Element section = Html.section(page, title);
    section
        .appendElement("figure")
        .appendChild(new Drawing(inventory, kept).svg(title, routing, isFocus));
    if (kept.size() < links.size()) {
      Html.note(
          section,
          "Only "
              + shown.size()
              + " objects are drawn. Each one's page lists all of its neighbours.");
    }
    return Optional.of(section);
  }

  private void neighbours(
      Element section, Graph graph, ObjectName name, String arriving, String leaving) {
    Element list = section.appendElement("dl").addClass("neighbours");
    list(list, arriving, graph.arriving(name).stream().map(Link::from));
    list(list, leaving, graph.leaving(name).stream().map(Link::to));
  }

  private void list(Element list, String term, Stream<Link.End> ends) {
    Html.term(
        list,
        term,
        ends.map(Link.End::object)
            .distinct()
            .map(name -> inventory.relation(name).map(Html::link).orElseGet(() -> Html.code(name)))
            .toList());
  }
}
