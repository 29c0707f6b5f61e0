package dev.catalogascode.commands;

/** Something that the CLI and the Maven plugin can run. */
public interface Command {
  /** Runs it. Failures are printed and told by the exit code, never thrown. */
  ExitCode run(Options options, Connectors connectors, Terminal terminal);
}
