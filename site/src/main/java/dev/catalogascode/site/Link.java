package dev.catalogascode.site;

import dev.catalogascode.core.model.ObjectName;

/**
 * An arrow: from a source to the view that reads it, or from a foreign key to what it references.
 *
 * @param label says so in words
 */
record Link(End from, End to, String label) {
  /**
   * A table or a view, which need not be declared.
   *
   * @param column empty for the object as a whole
   */
  record End(ObjectName object, String column) {}

  Link betweenObjects() {
    return new Link(
        new End(from.object(), ""), new End(to.object(), ""), from.object() + " → " + to.object());
  }
}
