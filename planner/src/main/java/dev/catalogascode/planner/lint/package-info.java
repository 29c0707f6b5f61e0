/** Rules about declarations that engines accept, and teams may not. */
@NullMarked
package dev.catalogascode.planner.lint;

import org.jspecify.annotations.NullMarked;
