/** Runs steps. */
@NullMarked
package dev.catalogascode.mysql.execute;

import org.jspecify.annotations.NullMarked;
