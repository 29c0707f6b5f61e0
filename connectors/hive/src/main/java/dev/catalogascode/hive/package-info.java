/** The connector for Apache Hive. */
@NullMarked
package dev.catalogascode.hive;

import org.jspecify.annotations.NullMarked;
