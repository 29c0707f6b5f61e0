/** What the connectors that keep their tables in a Hive metastore share. */
@NullMarked
package dev.catalogascode.metastore;

import org.jspecify.annotations.NullMarked;
