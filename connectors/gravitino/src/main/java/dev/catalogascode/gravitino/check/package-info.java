/** Asks the server whether a step can succeed. */
@NullMarked
package dev.catalogascode.gravitino.check;

import org.jspecify.annotations.NullMarked;
