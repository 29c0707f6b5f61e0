/** What the connectors that use Hadoop's client share. */
@NullMarked
package dev.catalogascode.hadoop;

import org.jspecify.annotations.NullMarked;
