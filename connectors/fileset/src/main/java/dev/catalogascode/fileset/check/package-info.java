/** Asks the files whether a step can succeed. */
@NullMarked
package dev.catalogascode.fileset.check;

import org.jspecify.annotations.NullMarked;
