package dev.catalogascode.maven;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.commands.Options;
import java.io.File;
import java.util.Properties;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** A goal that leaves its plan in files, however it ends. */
public abstract class ReportingMojo extends PlanningMojo {
  /** The folder for the result as JSON, Markdown and SARIF, relative to the pom. */
  @Parameter(property = "catalog.reports", defaultValue = "target/catalog")
  private @Nullable File reports;

  @Override
  void configure(Options options, Properties userProperties) {
    super.configure(options, userProperties);
    options.reports(requireNonNull(reports).toPath());
  }
}
