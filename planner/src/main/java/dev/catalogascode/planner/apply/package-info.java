/** Carries a plan out. */
@NullMarked
package dev.catalogascode.planner.apply;

import org.jspecify.annotations.NullMarked;
