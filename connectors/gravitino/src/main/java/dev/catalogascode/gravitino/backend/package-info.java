/** What each of Gravitino's catalog providers can hold, and how it gives it back. */
@NullMarked
package dev.catalogascode.gravitino.backend;

import org.jspecify.annotations.NullMarked;
