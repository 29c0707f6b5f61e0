/** Reads what is live. */
@NullMarked
package dev.catalogascode.fileset.inspect;

import org.jspecify.annotations.NullMarked;
