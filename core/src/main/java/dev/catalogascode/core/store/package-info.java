/** What a store remembers for one environment: what was applied, past runs, and the lock. */
@NullMarked
package dev.catalogascode.core.store;

import org.jspecify.annotations.NullMarked;
