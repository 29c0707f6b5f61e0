/** The plan between two versions of the files, with no connection. */
@NullMarked
package dev.catalogascode.planner.offline;

import org.jspecify.annotations.NullMarked;
