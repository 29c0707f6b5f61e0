package dev.catalogascode.core.store;

import dev.catalogascode.core.model.ObjectId;

/**
 * A step in the history of runs.
 *
 * @param number the step's place in its run, from 1
 * @param summary what the step changes, as a plan words it
 */
public record StepRecord(long run, int number, ObjectId object, String summary) {}
