/** Writes definitions as YAML. */
@NullMarked
package dev.catalogascode.dsl.write;

import org.jspecify.annotations.NullMarked;
