/** Evaluates SQL files into the model. No statement of a file is ever sent to an engine. */
@NullMarked
package dev.catalogascode.dsl.sql;

import org.jspecify.annotations.NullMarked;
