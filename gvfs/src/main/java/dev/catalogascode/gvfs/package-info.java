/** Lets Hadoop and Spark jobs read and write filesets by name. */
@NullMarked
package dev.catalogascode.gvfs;

import org.jspecify.annotations.NullMarked;
