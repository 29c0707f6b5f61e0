/** What the stages know about Hive: its types, file formats, properties and records. */
@NullMarked
package dev.catalogascode.hive.engine;

import org.jspecify.annotations.NullMarked;
