/** The model as the JSON of Gravitino's API, and back. */
@NullMarked
package dev.catalogascode.gravitino.wire;

import org.jspecify.annotations.NullMarked;
