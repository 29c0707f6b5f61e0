package dev.catalogascode.core.connector;

import dev.catalogascode.core.model.Settings;
import java.nio.file.Path;

/**
 * Where a catalog stands, which a declaration's meaning may depend on even with no connection.
 *
 * @param catalog the catalog's own location and properties
 * @param embeddedDirectory where an embedded catalog keeps its files
 */
public record Home(Settings catalog, Path projectRoot, Path embeddedDirectory) {}
