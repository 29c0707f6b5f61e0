/** Runs steps. */
@NullMarked
package dev.catalogascode.paimon.execute;

import org.jspecify.annotations.NullMarked;
