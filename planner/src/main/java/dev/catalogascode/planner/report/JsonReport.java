package dev.catalogascode.planner.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.store.Outcome;
import dev.catalogascode.planner.plan.Action;
import dev.catalogascode.planner.plan.Plan;
import dev.catalogascode.planner.plan.PlannedStep;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run's result for programs. Every name is written out here, so no refactoring changes it. */
public final class JsonReport {
  private static final int FORMAT_VERSION = 1;

  private final JsonGenerator json;

  /** A value that is JSON already. */
  record Raw(String json) {}

  /** Returns fields in the order of their names and values, which take turns. */
  public static Map<String, Object> ordered(Object... namesAndValues) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      fields.put(namesAndValues[i].toString(), namesAndValues[i + 1]);
    }
    return fields;
  }

  private JsonReport(JsonGenerator json) {
    this.json = json;
  }

  /**
   * Returns the document.
   *
   * @param plan null for a run that made none
   * @param outcomes of the steps that an apply started
   * @param result the fields of a command that looks something up: texts, numbers, truths, and
   *     lists and maps of them
   */
  public static String of(
      String command,
      int exitCode,
      @Nullable Plan plan,
      List<Outcome> outcomes,
      Map<?, ?> result,
      List<Diagnostic> diagnostics) {
    return document(
        report -> {
          report.fields(
              ordered("formatVersion", FORMAT_VERSION, "command", command, "exitCode", exitCode));
          if (plan != null) {
            report.plan(plan, outcomes, command.equals("apply"));
          }
          report.fields(result);
          report.objects("diagnostics", diagnostics, report::diagnostic);
        });
  }

  /** Returns any fields as a document. */
  public static String document(Map<String, ?> fields) {
    return document(report -> report.fields(fields));
  }

  private static String document(Fields<JsonReport> content) {
    StringWriter text = new StringWriter();
    DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withArrayEmptySeparator("");
    try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
      json.setPrettyPrinter(
          new DefaultPrettyPrinter(separators)
              .withArrayIndenter(indenter)
              .withObjectIndenter(indenter));
      json.writeStartObject();
      content.write(new JsonReport(json));
      json.writeEndObject();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text + "\n";
  }

  private void plan(Plan plan, List<Outcome> outcomes, boolean applies) throws IOException {
    json.writeBooleanField("blocked", plan.isBlocked());
    json.writeObjectFieldStart("summary");
    for (Action action : Action.values()) {
      json.writeNumberField(action.word(), plan.count(action));
    }
    json.writeEndObject();
    Iterator<Outcome> started = outcomes.iterator();
    objects(
        "steps",
        plan.steps(),
        step -> {
          step(step);
          if (applies) {
            json.writeStringField(
                "outcome", started.hasNext() ? started.next().word() : "not-started");
          }
        });
    objects("blockers", plan.blockers(), this::diagnostic);
    objects(
        "leftAlone",
        plan.leftAlone(),
        item -> {
          object(item.object());
          member(item.member());
          json.writeStringField("description", item.toString());
        });
  }

  private void step(PlannedStep step) throws IOException {
    json.writeStringField("action", Action.of(step.change()).word());
    object(step.change().id());
    position(step.position());
    json.writeBooleanField("drift", !step.drifted().isEmpty());
    objects(
        "changes",
        ChangeLine.of(step.change()),
        line -> {
          json.writeStringField("action", line.action().word());
          member(line.member());
          json.writeStringField("description", line.text());
          json.writeBooleanField("drift", step.drifted().contains(line.member()));
        });
    objects(
        "hazards",
        step.hazards(),
        reviewed -> {
          json.writeStringField("hazard", reviewed.hazard().kind().word());
          member(reviewed.hazard().member());
          json.writeStringField("target", reviewed.hazard().target());
          json.writeStringField("reason", reviewed.hazard().reason());
          json.writeStringField("status", reviewed.status().word());
        });
    strings("notes", step.notes());
    strings("statements", step.step().statements());
  }

  private void fields(Map<?, ?> fields) throws IOException {
    for (Map.Entry<?, ?> field : fields.entrySet()) {
      json.writeFieldName(field.getKey().toString());
      value(field.getValue());
    }
  }

  private void value(Object value) throws IOException {
    if (value instanceof Map<?, ?> map) {
      json.writeStartObject();
      fields(map);
      json.writeEndObject();
    } else if (value instanceof List<?> list) {
      json.writeStartArray();
      for (Object item : list) {
        value(item);
      }
      json.writeEndArray();
    } else if (value instanceof Raw raw) {
      json.writeRawValue(raw.json());
    } else {
      json.writeObject(value);
    }
  }

  private void diagnostic(Diagnostic diagnostic) throws IOException {
    json.writeStringField("severity", diagnostic.severity().word());
    json.writeStringField("code", diagnostic.code());
    position(diagnostic.position());
    json.writeStringField("message", diagnostic.message());
    json.writeStringField("fix", diagnostic.fix());
  }

  private void object(ObjectId id) throws IOException {
    json.writeStringField("kind", id.kind().word());
    json.writeStringField("name", id.written());
  }

  private void member(Member member) throws IOException {
    json.writeStringField("memberKind", member.kind().word());
    json.writeStringField("member", member.name());
  }

  private void position(@Nullable SourcePosition position) throws IOException {
    if (position != null) {
      json.writeStringField("file", position.file());
      json.writeNumberField("line", position.line());
      json.writeNumberField("column", position.column());
    }
  }

  private void strings(String field, List<String> values) throws IOException {
    json.writeFieldName(field);
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  private <T> void objects(String field, List<T> items, Fields<T> fields) throws IOException {
    json.writeArrayFieldStart(field);
    for (T item : items) {
      json.writeStartObject();
      fields.write(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  private interface Fields<T> {
    void write(T item) throws IOException;
  }
}
