package dev.catalogascode.hive.engine;

/** Where a partition's files are, and how they are written. */
public record Place(String location, Storage storage) {}
