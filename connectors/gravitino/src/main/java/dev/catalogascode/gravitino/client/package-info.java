/** The connection to a Gravitino server. */
@NullMarked
package dev.catalogascode.gravitino.client;

import org.jspecify.annotations.NullMarked;
