/** Reads what is live. */
@NullMarked
package dev.catalogascode.paimon.inspect;

import org.jspecify.annotations.NullMarked;
