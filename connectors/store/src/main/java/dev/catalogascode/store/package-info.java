/** The store of what was applied, on SQLite. */
@NullMarked
package dev.catalogascode.store;

import org.jspecify.annotations.NullMarked;
