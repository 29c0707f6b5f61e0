/** One catalog's declarations, checked and put into its engine's terms. */
@NullMarked
package dev.catalogascode.planner.declared;

import org.jspecify.annotations.NullMarked;
