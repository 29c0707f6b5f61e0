/** What a connector implements. Nothing else passes between the planner and an engine. */
@NullMarked
package dev.catalogascode.core.connector;

import org.jspecify.annotations.NullMarked;
