/** The catalog command. */
@NullMarked
package dev.catalogascode.cli;

import org.jspecify.annotations.NullMarked;
