/** The lexer and the grammar that the YAML short forms share with SQL. */
@NullMarked
package dev.catalogascode.dsl.syntax;

import org.jspecify.annotations.NullMarked;
