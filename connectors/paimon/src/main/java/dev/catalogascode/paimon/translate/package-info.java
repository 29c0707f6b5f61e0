/** Turns changes into steps, with their hazards and refusals. */
@NullMarked
package dev.catalogascode.paimon.translate;

import org.jspecify.annotations.NullMarked;
