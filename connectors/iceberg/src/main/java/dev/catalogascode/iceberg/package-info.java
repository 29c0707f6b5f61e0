/** The connector for Apache Iceberg, on iceberg-core alone. */
@NullMarked
package dev.catalogascode.iceberg;

import org.jspecify.annotations.NullMarked;
