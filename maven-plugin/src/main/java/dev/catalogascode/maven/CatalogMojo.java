package dev.catalogascode.maven;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.commands.Command;
import dev.catalogascode.commands.Connectors;
import dev.catalogascode.commands.ExitCode;
import dev.catalogascode.commands.Options;
import dev.catalogascode.commands.StandardTerminal;
import java.io.File;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import javax.inject.Inject;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.settings.crypto.DefaultSettingsDecryptionRequest;
import org.apache.maven.settings.crypto.SettingsDecrypter;
import org.eclipse.aether.RepositorySystem;
import org.jspecify.annotations.Nullable;

/** What every goal has in common. Maven fills the fields in. */
public abstract class CatalogMojo extends AbstractMojo {
  /** The folder of catalog.yaml, relative to the pom. Default: the pom's own folder. */
  @Parameter(property = "catalog.project")
  private String project = ".";

  /** Skips the goal. */
  @Parameter(property = "catalog.skip")
  private boolean skip;

  @Parameter(defaultValue = "${plugin.version}", readonly = true)
  private String pluginVersion = "";

  @Parameter(defaultValue = "${session}", readonly = true)
  private @Nullable MavenSession session;

  @Inject private @Nullable RepositorySystem repositories;

  @Inject private @Nullable SettingsDecrypter decrypter;

  abstract Command command();

  /** Adds the options that the goal has of its own. */
  void configure(Options options, Properties userProperties) {}

  @Override
  public final void execute() throws MojoFailureException {
    if (skip) {
      getLog().info("Skipped, as catalog.skip is set.");
      return;
    }
    MavenSession maven = requireNonNull(session);
    File base = maven.getCurrentProject().getBasedir();
    Options options = new Options((base == null ? Path.of("") : base.toPath()).resolve(project));
    configure(options, maven.getUserProperties());
    options.servers(
        id ->
            Optional.ofNullable(maven.getSettings().getServer(id))
                .map(
                    server ->
                        requireNonNull(decrypter)
                            .decrypt(new DefaultSettingsDecryptionRequest(server))
                            .getServer())
                .map(
                    server ->
                        new Options.Login(
                            Objects.toString(server.getUsername(), ""),
                            Objects.toString(server.getPassword(), ""))));
    ConnectorResolver resolver =
        new ConnectorResolver(requireNonNull(repositories), maven, pluginVersion);
    ExitCode code =
        command().run(options, Connectors.fromJars(resolver::jars), new StandardTerminal());
    if (code != ExitCode.OK) {
      throw new MojoFailureException(reason(code) + " (catalog exit code " + code.number() + ").");
    }
  }

  private static String reason(ExitCode code) {
    return switch (code) {
      case DIFFERENT -> "The catalogs differ from the files";
      case BLOCKED -> "The plan is blocked; the reasons are above";
      case BUSY -> "The saved plan is stale, or another apply holds the lock";
      case OK, ERROR -> "See the errors above";
    };
  }
}
