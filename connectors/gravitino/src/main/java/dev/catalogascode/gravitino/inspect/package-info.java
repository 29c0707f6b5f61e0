/** Reads what is live. */
@NullMarked
package dev.catalogascode.gravitino.inspect;

import org.jspecify.annotations.NullMarked;
