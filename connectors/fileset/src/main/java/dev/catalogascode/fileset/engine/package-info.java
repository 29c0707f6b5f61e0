/** A fileset as the store keeps it. */
@NullMarked
package dev.catalogascode.fileset.engine;

import org.jspecify.annotations.NullMarked;
