/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.iceberg.normalise;

import org.jspecify.annotations.NullMarked;
