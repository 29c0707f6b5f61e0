/** Definitions in YAML and JSON: the short forms, and Gravitino's. */
@NullMarked
package dev.catalogascode.dsl.yaml;

import org.jspecify.annotations.NullMarked;
