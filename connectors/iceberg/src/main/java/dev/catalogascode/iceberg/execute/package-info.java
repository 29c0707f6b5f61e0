/** Runs steps. */
@NullMarked
package dev.catalogascode.iceberg.execute;

import org.jspecify.annotations.NullMarked;
