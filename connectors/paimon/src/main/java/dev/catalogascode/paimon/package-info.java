/** The connector for Apache Paimon. */
@NullMarked
package dev.catalogascode.paimon;

import org.jspecify.annotations.NullMarked;
