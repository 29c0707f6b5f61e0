/** Turns changes into steps, with their hazards and refusals. */
@NullMarked
package dev.catalogascode.mysql.translate;

import org.jspecify.annotations.NullMarked;
