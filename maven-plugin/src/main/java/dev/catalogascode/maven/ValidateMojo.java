package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.ValidateCommand;
import org.apache.maven.plugins.annotations.Mojo;

/** Checks the files, with no connection and no secret. */
@Mojo(name = "validate", aggregator = true, requiresProject = false, threadSafe = true)
public final class ValidateMojo extends ReadingMojo {
  @Override
  Command command() {
    return new ValidateCommand();
  }
}
