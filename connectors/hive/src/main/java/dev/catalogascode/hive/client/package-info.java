/** The connections to HiveServer2 and to the metastore. */
@NullMarked
package dev.catalogascode.hive.client;

import org.jspecify.annotations.NullMarked;
