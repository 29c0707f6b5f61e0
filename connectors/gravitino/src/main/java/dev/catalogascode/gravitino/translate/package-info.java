/** Turns changes into steps, with their hazards and refusals. */
@NullMarked
package dev.catalogascode.gravitino.translate;

import org.jspecify.annotations.NullMarked;
