package dev.catalogascode.planner.diff;

import dev.catalogascode.core.model.ColumnPath;

/**
 * A declared column that another client renamed, and what its line has to say to follow that.
 *
 * @param name its live name, unless the files rename it too
 * @param was the name to add to its former ones
 * @param altered whether more than its name was changed
 */
public record OutsideRename(
    ColumnPath declared, ColumnPath live, String name, String was, boolean altered) {}
