/** The Java API: one class per command. Every other package of the project is internal. */
@NullMarked
package dev.catalogascode.commands;

import org.jspecify.annotations.NullMarked;
