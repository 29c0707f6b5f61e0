/** What the stages know about Paimon: its types, options and schemas. */
@NullMarked
package dev.catalogascode.paimon.engine;

import org.jspecify.annotations.NullMarked;
