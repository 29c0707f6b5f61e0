/** Messages about bad input: where, why, and how to mend it. */
@NullMarked
package dev.catalogascode.core.diagnostic;

import org.jspecify.annotations.NullMarked;
