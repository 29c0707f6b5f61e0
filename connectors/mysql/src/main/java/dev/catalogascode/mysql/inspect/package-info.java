/** Reads what is live. */
@NullMarked
package dev.catalogascode.mysql.inspect;

import org.jspecify.annotations.NullMarked;
