package dev.catalogascode.maven;

import dev.catalogascode.commands.Options;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that makes a plan. */
public abstract class PlanningMojo extends ReadingMojo {
  /**
   * Hazards to allow, as HAZARD[:GLOB], separated by commas. Refused in a protected environment.
   */
  @Parameter(property = "catalog.allow")
  private List<String> allow = new ArrayList<>();

  /**
   * Globs on full names, separated by commas. Only what they match is planned, with all that it
   * depends on.
   */
  @Parameter(property = "catalog.select")
  private List<String> select = new ArrayList<>();

  @Override
  void configure(Options options, Properties userProperties) {
    super.configure(options, userProperties);
    allow.forEach(options::allow);
    select.forEach(options::select);
  }
}
