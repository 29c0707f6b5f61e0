/** The connector for MySQL and MariaDB. */
@NullMarked
package dev.catalogascode.mysql;

import org.jspecify.annotations.NullMarked;
