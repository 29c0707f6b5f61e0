package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.project.Environment;
import dev.catalogascode.planner.plan.Allowance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The options of a command, spelled as on the command line. The command checks them. */
public final class Options {
  private final Path project;
  private final List<String> variables = new ArrayList<>();
  private final List<String> allowances = new ArrayList<>();
  private String environment = Environment.LOCAL;
  private String format = "text";

  /** Takes the folder that holds {@code catalog.yaml}. */
  public Options(Path project) {
    this.project = project.toAbsolutePath().normalize();
  }

  /** Chooses the environment, which is {@code local} by default. */
  public Options environment(String name) {
    environment = name;
    return this;
  }

  String environment() {
    return environment;
  }

  /** Adds a {@code NAME=VALUE}. */
  public Options variable(String assignment) {
    variables.add(assignment);
    return this;
  }

  /** Adds a {@code HAZARD[:GLOB]}. */
  public Options allow(String hazard) {
    allowances.add(hazard);
    return this;
  }

  /** Chooses {@code text}, {@code json} or {@code sql}. */
  public Options format(String name) {
    format = name.toLowerCase(Locale.ROOT);
    return this;
  }

  String format() {
    return format;
  }

  Path project() {
    return project;
  }

  List<Allowance> allowances() {
    return allowances.stream().map(Allowance::parse).toList();
  }

  Map<String, String> variables() {
    Map<String, String> values = new HashMap<>();
    for (String assignment : variables) {
      int equals = assignment.indexOf('=');
      if (equals < 1) {
        throw new CatalogException(
            "bad-option", "--var needs a name and a value", "Write --var NAME=VALUE.");
      }
      values.put(assignment.substring(0, equals), assignment.substring(equals + 1));
    }
    return values;
  }
}
