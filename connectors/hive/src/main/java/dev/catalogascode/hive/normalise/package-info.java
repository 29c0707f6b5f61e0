/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.hive.normalise;

import org.jspecify.annotations.NullMarked;
