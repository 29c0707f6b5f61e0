/** What each version of Gravitino, and each backend behind it, can hold. */
@NullMarked
package dev.catalogascode.gravitino.engine;

import org.jspecify.annotations.NullMarked;
