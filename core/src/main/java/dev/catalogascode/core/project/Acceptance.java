package dev.catalogascode.core.project;

import dev.catalogascode.core.change.Hazard;

/**
 * One line under {@code accept}.
 *
 * @param target the rest of the line, to be matched with {@link Hazard#target()}
 */
public record Acceptance(Hazard.Kind hazard, String target) {}
