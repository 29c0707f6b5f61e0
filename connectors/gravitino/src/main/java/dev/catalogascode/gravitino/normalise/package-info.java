/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.gravitino.normalise;

import org.jspecify.annotations.NullMarked;
