/** Runs steps. */
@NullMarked
package dev.catalogascode.gravitino.execute;

import org.jspecify.annotations.NullMarked;
