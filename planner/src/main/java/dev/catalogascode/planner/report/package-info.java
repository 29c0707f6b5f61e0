/** Plans and diagnostics as text, JSON and SQL. */
@NullMarked
package dev.catalogascode.planner.report;

import org.jspecify.annotations.NullMarked;
