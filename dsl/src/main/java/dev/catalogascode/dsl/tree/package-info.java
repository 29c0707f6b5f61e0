/** YAML and JSON as one tree of text with positions. */
@NullMarked
package dev.catalogascode.dsl.tree;

import org.jspecify.annotations.NullMarked;
