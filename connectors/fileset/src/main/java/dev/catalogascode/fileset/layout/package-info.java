/** GeoMesa's partition schemes, and the metadata that names them. */
@NullMarked
package dev.catalogascode.fileset.layout;

import org.jspecify.annotations.NullMarked;
