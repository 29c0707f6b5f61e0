/** Typed differences between live and declared objects, and the steps that carry them out. */
@NullMarked
package dev.catalogascode.core.change;

import org.jspecify.annotations.NullMarked;
