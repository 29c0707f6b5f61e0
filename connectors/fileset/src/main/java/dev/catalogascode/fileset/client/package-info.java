/** The file systems that filesets are on. */
@NullMarked
package dev.catalogascode.fileset.client;

import org.jspecify.annotations.NullMarked;
