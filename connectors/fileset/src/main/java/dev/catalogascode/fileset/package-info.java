/** Filesets: their locations, their directories, and their records in the store. */
@NullMarked
package dev.catalogascode.fileset;

import org.jspecify.annotations.NullMarked;
