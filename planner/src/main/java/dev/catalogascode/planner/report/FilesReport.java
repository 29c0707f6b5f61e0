package dev.catalogascode.planner.report;

import dev.catalogascode.core.connector.FileQuery;
import dev.catalogascode.core.model.Fileset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What {@code files} prints. */
public record FilesReport(Fileset fileset, FileQuery query, FileQuery.Answer answer) {
  public String text() {
    List<String> lines = new ArrayList<>();
    if (!query.record().isEmpty()) {
      lines.addAll(answer.partitions());
    } else {
      lines.add(fileset.id() + (fileset.isManaged() ? " (managed)" : " (external)"));
      fileset
          .locations()
          .forEach(
              (name, location) ->
                  lines.add(
                      "  location "
                          + name
                          + ": "
                          + location
                          + (fileset.locations().size() > 1
                                  && name.equals(fileset.defaultLocationName())
                              ? " (default)"
                              : "")));
      answer.partitions().forEach(partition -> lines.add("  partition " + partition));
      answer
          .files()
          .forEach(
              file ->
                  lines.add(
                      String.format(
                          Locale.ROOT,
                          "%12d  %s  %s",
                          file.size(),
                          file.modified().truncatedTo(ChronoUnit.SECONDS),
                          file.path())));
      lines.add(
          answer.files().size()
              + (answer.files().size() == 1 ? " file, " : " files, ")
              + answer.files().stream().mapToLong(FileQuery.File::size).sum()
              + " bytes.");
    }
    return lines.stream().map(line -> Paint.printable(line) + "\n").collect(Collectors.joining());
  }

  public Map<String, Object> fields() {
    return JsonReport.ordered(
        "kind",
        "fileset",
        "name",
        fileset.name().toString(),
        "type",
        fileset.isManaged() ? "managed" : "external",
        "locations",
        fileset.locations(),
        "defaultLocation",
        fileset.defaultLocationName(),
        "partitions",
        answer.partitions(),
        "files",
        answer.files().stream()
            .map(
                file ->
                    JsonReport.ordered(
                        "path",
                        file.path(),
                        "size",
                        file.size(),
                        "modified",
                        file.modified().toString()))
            .toList());
  }
}
