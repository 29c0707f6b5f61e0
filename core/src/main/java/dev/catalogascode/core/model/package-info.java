/**
 * Immutable values that describe catalog objects. Each prints as the definition language spells it.
 */
@NullMarked
package dev.catalogascode.core.model;

import org.jspecify.annotations.NullMarked;
