/** The Maven goals. */
@NullMarked
package dev.catalogascode.maven;

import org.jspecify.annotations.NullMarked;
