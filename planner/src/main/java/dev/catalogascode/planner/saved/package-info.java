/** Plans kept in files, and whether they still hold. */
@NullMarked
package dev.catalogascode.planner.saved;

import org.jspecify.annotations.NullMarked;
