/** Opens an Iceberg catalog and its files. */
@NullMarked
package dev.catalogascode.iceberg.client;

import org.jspecify.annotations.NullMarked;
