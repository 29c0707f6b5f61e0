package dev.catalogascode.maven;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.InitCommand;
import org.apache.maven.plugins.annotations.Mojo;

/** Writes a starter project. It never overwrites a file. */
@Mojo(name = "init", aggregator = true, requiresProject = false, threadSafe = true)
public final class InitMojo extends CatalogMojo {
  @Override
  Command command() {
    return new InitCommand();
  }
}
