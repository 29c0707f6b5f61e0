/** What the stages know about Iceberg: its types, transforms, properties and catalogs. */
@NullMarked
package dev.catalogascode.iceberg.engine;

import org.jspecify.annotations.NullMarked;
