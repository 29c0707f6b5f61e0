/** Asks the server and the data whether a step can succeed. */
@NullMarked
package dev.catalogascode.mysql.check;

import org.jspecify.annotations.NullMarked;
