package dev.catalogascode.mysql.engine;

import dev.catalogascode.core.connector.LiveObject;

/** The account whose rights a view runs with, as {@code USER@HOST}. */
public record Definer(String account) implements LiveObject.Details {}
