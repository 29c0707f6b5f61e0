/**
 * What a project's files say: its catalogs, and each declared object with its hints and positions.
 */
@NullMarked
package dev.catalogascode.core.project;

import org.jspecify.annotations.NullMarked;
