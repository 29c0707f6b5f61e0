/** What views read. */
@NullMarked
package dev.catalogascode.planner.view;

import org.jspecify.annotations.NullMarked;
