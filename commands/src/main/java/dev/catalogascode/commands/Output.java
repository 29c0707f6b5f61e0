package dev.catalogascode.commands;

import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.Diagnostics;
import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.dsl.SourceLines;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.report.DiagnosticText;
import dev.catalogascode.planner.report.JsonReport;
import dev.catalogascode.planner.report.LineageReport;
import dev.catalogascode.planner.report.Paint;
import dev.catalogascode.planner.report.SqlReport;
import dev.catalogascode.planner.report.TextReport;
import dev.catalogascode.planner.view.Lineage;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Prints one run's results and diagnostics in the chosen format. */
final class Output {
  private final String command;
  private final String format;
  private final Terminal terminal;
  private final Diagnostics diagnostics;
  private final SecretResolver secrets;
  private final DiagnosticText diagnosticText;
  private final Set<Diagnostic> printed = new HashSet<>();
  private @Nullable Plan plan;
  private Map<String, ?> result = Map.of();
  private List<Outcome> outcomes = List.of();

  Output(
      String command,
      Options options,
      Terminal terminal,
      Diagnostics diagnostics,
      SecretResolver secrets) {
    this.command = command;
    this.format = options.format();
    this.terminal = terminal;
    this.diagnostics = diagnostics;
    this.secrets = secrets;
    this.diagnosticText =
        new DiagnosticText(
            new SourceLines(options.project())::line, new Paint(terminal.showsColour()));
  }

  void checkFormat() {
    List<String> formats =
        switch (command) {
          case "lineage" -> List.of("text", "json", "mermaid");
          case "tags", "files", "history" -> List.of("text", "json");
          default -> List.of("text", "json", "sql");
        };
    if (!formats.contains(format)) {
      throw new CatalogException(
          "bad-option",
          command + " has no format \"" + format + "\"",
          "Choose one of: " + String.join(", ", formats) + ".");
    }
  }

  void plan(Plan whole) {
    // A data check may quote the engine.
    Plan made =
        new Plan(
            whole.steps(),
            whole.blockers().stream().map(secrets::masked).toList(),
            whole.leftAlone(),
            whole.prelude(),
            whole.adoption(),
            whole.live());
    plan = made;
    printDiagnostics();
    if (format.equals("text")) {
      terminal.out(new TextReport(diagnosticText).of(made));
    } else if (format.equals("sql")) {
      terminal.out(SqlReport.of(made));
      terminal.err(diagnosticText.of(made.blockers()));
    }
  }

  void lineage(Lineage.Trace found) {
    answer(
        format.equals("mermaid") ? LineageReport.mermaid(found) : LineageReport.tree(found),
        LineageReport.fields(found));
  }

  /** Prints what a command has looked up. */
  void answer(String text, Map<String, ?> fields) {
    result = fields;
    printDiagnostics();
    if (!format.equals("json")) {
      terminal.out(text);
    }
  }

  /** Makes sure that the person who is asked about a plan has seen it. */
  String question(Plan made, String question) {
    return (format.equals("json") ? new TextReport(diagnosticText).of(made) : "") + question;
  }

  void applied(Plan made, List<Outcome> started) {
    outcomes = started;
    printDiagnostics();
    if (!made.steps().isEmpty()) {
      say(TextReport.outcome(made, started));
    }
  }

  /** Prints words for people, which are the result only in the text format. */
  void say(String text) {
    printDiagnostics();
    if (format.equals("text")) {
      terminal.out(text);
    } else {
      terminal.err(text);
    }
  }

  void finish(ExitCode code) {
    printDiagnostics();
    if (format.equals("json")) {
      terminal.out(JsonReport.of(command, code.number(), plan, outcomes, result, masked()));
    }
  }

  private void printDiagnostics() {
    terminal.err(diagnosticText.of(masked().stream().filter(printed::add).toList()));
  }

  private List<Diagnostic> masked() {
    return diagnostics.sorted().stream().map(secrets::masked).toList();
  }
}
