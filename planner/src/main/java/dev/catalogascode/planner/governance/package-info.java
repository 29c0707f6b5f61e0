/** Tags, policies, owners and grants, which the store keeps. */
@NullMarked
package dev.catalogascode.planner.governance;

import org.jspecify.annotations.NullMarked;
