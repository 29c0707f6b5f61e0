/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.fileset.normalise;

import org.jspecify.annotations.NullMarked;
