/** Reads catalog.yaml, and finds the files that it names. */
@NullMarked
package dev.catalogascode.dsl.config;

import org.jspecify.annotations.NullMarked;
