/** Asks the catalog whether a step can succeed. */
@NullMarked
package dev.catalogascode.paimon.check;

import org.jspecify.annotations.NullMarked;
