/** Gravitino's routes and JSON, and the model's objects in that JSON. */
@NullMarked
package dev.catalogascode.gravitino.wire;

import org.jspecify.annotations.NullMarked;
