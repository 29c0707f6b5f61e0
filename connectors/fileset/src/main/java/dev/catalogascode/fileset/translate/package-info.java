/** Turns changes into steps, with their hazards and refusals. */
@NullMarked
package dev.catalogascode.fileset.translate;

import org.jspecify.annotations.NullMarked;
