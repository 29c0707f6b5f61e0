/** A plan, and the review and ordering of its steps. */
@NullMarked
package dev.catalogascode.planner.plan;

import org.jspecify.annotations.NullMarked;
