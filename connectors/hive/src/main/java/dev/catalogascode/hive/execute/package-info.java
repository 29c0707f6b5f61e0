/** Runs steps. */
@NullMarked
package dev.catalogascode.hive.execute;

import org.jspecify.annotations.NullMarked;
