/** Tells whether an author's expression and a server's rewriting of it mean the same. */
@NullMarked
package dev.catalogascode.mysql.expression;

import org.jspecify.annotations.NullMarked;
