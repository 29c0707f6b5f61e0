package dev.catalogascode.fileset;

import dev.catalogascode.core.connector.Home;
import dev.catalogascode.core.connector.Locations;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Settings;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Works out a fileset's locations, name by name: its own, else its schema's, else its catalog's.
 *
 * @param firstName what it was called when it was made, since a rename moves no file
 */
record Placement(Fileset fileset, String firstName, Settings schema, Home home) {
  private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{(.*?)}}");
  private static final String BELOW_SCHEMA = "/{{fileset}}";
  private static final String BELOW_CATALOG = "/{{schema}}" + BELOW_SCHEMA;

  Fileset resolved() {
    Map<String, String> templates = new TreeMap<>();
    inherit(home.catalog(), BELOW_CATALOG, templates);
    inherit(schema, BELOW_SCHEMA, templates);
    templates.putAll(fileset.locations());
    if (templates.isEmpty() && !fileset.isManaged()) {
      throw bad(
          Member.SELF,
          "an external fileset needs a location",
          "Add one to it, to its schema or to its catalog.");
    }
    if (templates.isEmpty()) {
      templates.put(Fileset.UNNAMED, home.embeddedDirectory() + BELOW_CATALOG);
    }
    Settings settings = fileset.settings();
    for (Map.Entry<String, String> template : templates.entrySet()) {
      Member member = Fileset.location(template.getKey());
      settings = settings.with(member, absolute(member, template.getValue()));
    }
    Member choice = Member.property(Fileset.DEFAULT_LOCATION);
    String chosen = settings.members().get(choice);
    if (chosen == null ? templates.size() > 1 : !templates.containsKey(chosen)) {
      throw bad(
          choice,
          chosen == null
              ? "a fileset with several locations needs a default"
              : "there is no location \"" + chosen + "\"",
          "Set "
              + Fileset.DEFAULT_LOCATION
              + " to one of: "
              + String.join(", ", templates.keySet())
              + ".");
    }
    return fileset.withSettings(templates.size() > 1 ? settings : settings.with(choice, null));
  }

  private static void inherit(Settings parent, String below, Map<String, String> templates) {
    Fileset.locations(parent)
        .forEach(
            (name, base) ->
                templates.put(
                    name,
                    PLACEHOLDER.matcher(base).find()
                        ? base
                        : base.replaceFirst("/+$", "") + below));
  }

  private String absolute(Member member, String template) {
    String filled =
        PLACEHOLDER
            .matcher(template)
            .replaceAll(found -> Matcher.quoteReplacement(value(member, found.group(1))));
    boolean local = Locations.isLocal(filled);
    if (filled.isBlank()
        || filled.matches("(?s).*(\\{\\{|}}|\\p{Cntrl}).*")
        || filled.matches("file://[^/].*")
        || (!local && !filled.matches("[^/]+://[^/]*(/(?!\\.{1,2}(/|$))[^/]+)*/*"))) {
      throw bad(
          member,
          "\"" + template + "\" is not a location",
          "Write a path, or SCHEME://HOST/PATH with no empty, \".\" or \"..\" part. A placeholder"
              + " is written {{name}}.");
    }
    String location =
        local
            ? home.projectRoot()
                .resolve(filled.replaceFirst("^file:/+", "/"))
                .normalize()
                .toString()
            : filled.replaceFirst("/+$", "");
    if (fileset.isManaged()
        && (local ? endangersProject(Path.of(location)) : location.matches("[^/]+://[^/]*"))) {
      throw bad(
          member,
          "a managed fileset cannot be at "
              + location
              + ", since dropping it would delete "
              + (local ? "the project's own files" : "the whole file system"),
          "Give it a directory of its own, or make it external.");
    }
    return location;
  }

  private boolean endangersProject(Path location) {
    Path embedded = home.embeddedDirectory();
    boolean inSources =
        home.sources().stream()
            .anyMatch(
                source ->
                    source.startsWith(location)
                        || (location.startsWith(source)
                            && !source.relativize(location).toString().startsWith(".")));
    return inSources
        || location.startsWith(home.projectRoot().resolve(".git"))
        || home.projectRoot().startsWith(location)
        || embedded.startsWith(location)
        || (location.startsWith(home.projectRoot().resolve(".catalog"))
            && !location.startsWith(embedded));
  }

  private String value(Member location, String placeholder) {
    String key = Fileset.PLACEHOLDER_PREFIX + placeholder;
    String value =
        switch (placeholder) {
          case "catalog" -> fileset.name().catalog();
          case "schema" -> fileset.name().parent().last();
          case "fileset" -> firstName;
          default -> fileset.settings().properties().get(key);
        };
    if (value == null) {
      throw bad(
          location,
          "{{" + placeholder + "}} has no value",
          "Give the fileset the property " + key + ".");
    }
    if (Arrays.stream(value.split("[/\\\\]", -1)).anyMatch(part -> part.matches("\\.{0,2}"))
        || value.contains(":")) {
      throw bad(
          Member.property(key),
          "{{"
              + placeholder
              + "}} cannot be \""
              + value
              + "\", which could lead out of the location's base",
          "Use a name, or a relative path with no \"..\" and no colon.");
    }
    return value;
  }

  private static Refusal bad(Member member, String message, String fix) {
    return new Refusal("bad-location", member, message, fix);
  }
}
