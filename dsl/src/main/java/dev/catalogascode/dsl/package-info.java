/** Reads a project's files into the model. */
@NullMarked
package dev.catalogascode.dsl;

import org.jspecify.annotations.NullMarked;
