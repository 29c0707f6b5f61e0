/** The text of a file, positions in it, and what is wrong with it. */
@NullMarked
package dev.catalogascode.dsl.source;

import org.jspecify.annotations.NullMarked;
