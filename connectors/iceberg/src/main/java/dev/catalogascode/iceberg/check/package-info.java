/** Asks the catalog and the files whether a step can succeed. */
@NullMarked
package dev.catalogascode.iceberg.check;

import org.jspecify.annotations.NullMarked;
