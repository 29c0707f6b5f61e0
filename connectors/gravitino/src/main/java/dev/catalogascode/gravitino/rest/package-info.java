/** HTTP to a Gravitino server: credentials, TLS, retries and errors. */
@NullMarked
package dev.catalogascode.gravitino.rest;

import org.jspecify.annotations.NullMarked;
