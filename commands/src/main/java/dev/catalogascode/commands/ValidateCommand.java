package dev.catalogascode.commands;

import dev.catalogascode.core.project.Project;
import java.util.Optional;

/** Checks the files, with no connection and no secret. */
public final class ValidateCommand implements Command {
  @Override
  public ExitCode run(Options options, Connectors connectors, Terminal terminal) {
    return Run.of("validate", options, connectors, terminal, ValidateCommand::validate);
  }

  private static ExitCode validate(Run run) {
    Optional<Project> project = run.read();
    project.ifPresent(run::validate);
    if (project.isEmpty() || run.diagnostics().hasErrors()) {
      return ExitCode.ERROR;
    }
    int count = project.get().declarations().size();
    run.output().say("Valid: " + count + (count == 1 ? " definition.\n" : " definitions.\n"));
    return ExitCode.OK;
  }
}
