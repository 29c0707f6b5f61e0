/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.paimon.normalise;

import org.jspecify.annotations.NullMarked;
