/** Compares what is declared with what is live and what was applied. */
@NullMarked
package dev.catalogascode.planner.diff;

import org.jspecify.annotations.NullMarked;
