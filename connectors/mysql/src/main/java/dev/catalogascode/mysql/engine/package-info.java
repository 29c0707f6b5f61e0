/** What the stages know about MySQL and MariaDB: their types, options and spellings. */
@NullMarked
package dev.catalogascode.mysql.engine;

import org.jspecify.annotations.NullMarked;
