/** The declared catalogs as a static site. */
@NullMarked
package dev.catalogascode.site;

import org.jspecify.annotations.NullMarked;
