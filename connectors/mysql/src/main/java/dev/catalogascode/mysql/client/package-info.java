/** The connection to a server. */
@NullMarked
package dev.catalogascode.mysql.client;

import org.jspecify.annotations.NullMarked;
