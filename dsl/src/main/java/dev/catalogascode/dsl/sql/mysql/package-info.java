/** MySQL's dialect. */
@NullMarked
package dev.catalogascode.dsl.sql.mysql;

import org.jspecify.annotations.NullMarked;
