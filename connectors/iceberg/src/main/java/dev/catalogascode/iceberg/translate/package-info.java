/** Turns changes into steps, with their hazards and refusals. */
@NullMarked
package dev.catalogascode.iceberg.translate;

import org.jspecify.annotations.NullMarked;
