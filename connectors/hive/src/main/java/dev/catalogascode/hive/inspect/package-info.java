/** Reads what is live. */
@NullMarked
package dev.catalogascode.hive.inspect;

import org.jspecify.annotations.NullMarked;
