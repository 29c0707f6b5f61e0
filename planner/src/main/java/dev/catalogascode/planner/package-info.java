/** Validates declarations and turns them into a plan. Nothing here names an engine. */
@NullMarked
package dev.catalogascode.planner;

import org.jspecify.annotations.NullMarked;
