/** The connector for Apache Gravitino: what a metalake's catalogs hold, and how they change. */
@NullMarked
package dev.catalogascode.gravitino;

import org.jspecify.annotations.NullMarked;
