/** Runs steps. */
@NullMarked
package dev.catalogascode.fileset.execute;

import org.jspecify.annotations.NullMarked;
