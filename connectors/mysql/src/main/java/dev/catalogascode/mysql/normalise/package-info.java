/** Puts declarations into the form that inspection gives. */
@NullMarked
package dev.catalogascode.mysql.normalise;

import org.jspecify.annotations.NullMarked;
