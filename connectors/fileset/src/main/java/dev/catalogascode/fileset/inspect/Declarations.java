package dev.catalogascode.fileset.inspect;

import dev.catalogascode.core.connector.ConnectionSettings;
import dev.catalogascode.core.connector.LiveObject;
import dev.catalogascode.core.model.CatalogObject;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.fileset.engine.Stored;
import java.nio.file.Path;
import java.util.Map;

/** Writes a live object as an author would, for import. */
public record Declarations(ConnectionSettings settings) {
  public CatalogObject of(LiveObject live) {
    if (!(live.object() instanceof Fileset)) {
      return live.object();
    }
    Fileset fileset = Stored.of(live).fileset();
    Path embedded =
        settings
            .embeddedDirectory()
            .resolve(fileset.name().parent().last())
            .resolve(Stored.of(live).firstName());
    return fileset.isManaged()
            && fileset.locations().equals(Map.of(Fileset.UNNAMED, embedded.toString()))
        ? fileset.withSettings(fileset.settings().with(Member.LOCATION, null))
        : Stored.mapLocations(
            fileset, location -> Stored.portable(location, settings.projectRoot()));
  }
}
