package dev.catalogascode.fileset;

import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.fileset.check.Neighbours;
import dev.catalogascode.fileset.engine.Disk;
import dev.catalogascode.fileset.engine.Stored;
import dev.catalogascode.fileset.inspect.FirstNames;
import dev.catalogascode.fileset.inspect.Owners;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Answers the rules from the files.
 *
 * @param neighbours those of the latest inspection
 */
record OpenDisk(Owners owners, FirstNames firstNames, Supplier<Neighbours> neighbours)
    implements Disk {
  @Override
  public String firstName(
      Fileset declared, List<String> formerNames, Function<String, Fileset> placed) {
    return firstNames.find(declared, formerNames, placed);
  }

  @Override
  public Stored fresh(Fileset fileset) {
    return firstNames.fresh(fileset);
  }

  @Override
  public boolean holdsFiles(Stored stored) {
    return owners.directories().holdsFiles(stored);
  }

  @Override
  public Optional<String> keptFor(Stored stored, String location) {
    return neighbours.get().keptFor(stored, location);
  }

  @Override
  public boolean mayBeCopy(Stored stored, String location) {
    return owners.mayBeCopy(stored, location);
  }
}
