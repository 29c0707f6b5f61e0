package dev.catalogascode.maven;

import dev.catalogascode.commands.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that reads the project's files. */
public abstract class ReadingMojo extends CatalogMojo {
  private static final String VARIABLE_PREFIX = "catalog.var.";

  /** An environment of catalog.yaml. Default: local. */
  @Parameter(property = "catalog.env")
  private String env = "local";

  /**
   * Variables as NAME=VALUE, separated by commas. For a value that holds a comma, use
   * -Dcatalog.var.NAME=VALUE.
   */
  @Parameter(property = "catalog.var")
  private List<String> variables = new ArrayList<>();

  /**
   * The output: text (default) or json. For plans and validate also markdown, github, sarif or sql;
   * for lineage, mermaid.
   */
  @Parameter(property = "catalog.format")
  private String format = "text";

  @Override
  void configure(Options options, Properties userProperties) {
    options.environment(env).format(format);
    variables.forEach(options::variable);
    for (String name : userProperties.stringPropertyNames()) {
      if (name.startsWith(VARIABLE_PREFIX)) {
        options.variable(
            name.substring(VARIABLE_PREFIX.length()) + "=" + userProperties.getProperty(name));
      }
    }
  }
}
