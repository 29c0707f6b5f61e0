/** Opens a Paimon catalog. */
@NullMarked
package dev.catalogascode.paimon.client;

import org.jspecify.annotations.NullMarked;
