/** Reads what is live. */
@NullMarked
package dev.catalogascode.iceberg.inspect;

import org.jspecify.annotations.NullMarked;
