/** Tags, policies, owners, roles and grants in a metalake. */
@NullMarked
package dev.catalogascode.gravitino.governance;

import org.jspecify.annotations.NullMarked;
