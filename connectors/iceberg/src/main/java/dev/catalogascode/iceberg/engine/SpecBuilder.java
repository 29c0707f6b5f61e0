package dev.catalogascode.iceberg.engine;

import dev.catalogascode.core.model.Transform;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.PartitionSpecParser;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.JsonUtil;

/**
 * Builds a partition spec. {@code UpdatePartitionSpec} can only append, and so cannot reach a
 * declared order.
 */
public final class SpecBuilder {
  private static final int LAST_ID_OF_NONE = 999;
  private static final String VOID = "void";

  private record Field(int id, int sourceId, String transform, String name) {
    static Field of(PartitionField field) {
      return new Field(
          field.fieldId(), field.sourceId(), field.transform().toString(), field.name());
    }

    boolean is(int source, String function) {
      return sourceId == source && transform.equals(function);
    }
  }

  private final Schema schema;
  private final List<Field> history;
  private final List<Field> fields = new ArrayList<>();
  private int lastId;

  private SpecBuilder(Schema schema, List<Field> history, int lastId) {
    this.schema = schema;
    this.history = history;
    this.lastId = lastId;
  }

  public static PartitionSpec create(List<Transform> terms, Schema schema) {
    if (terms.isEmpty()) {
      return PartitionSpec.unpartitioned();
    }
    SpecBuilder builder = new SpecBuilder(schema, List.of(), LAST_ID_OF_NONE);
    terms.forEach(term -> builder.add(Terms.of(term), true));
    return builder.build();
  }

  public static PartitionSpec evolve(
      List<Transform> terms, Schema schema, TableMetadata base, int formatVersion) {
    List<Field> history =
        Stream.concat(Stream.of(base.spec()), base.specs().stream())
            .flatMap(spec -> spec.fields().stream())
            .map(Field::of)
            .toList();
    SpecBuilder builder = new SpecBuilder(schema, history, base.lastAssignedPartitionId());
    List<Terms.Term> wanted = new ArrayList<>(terms.stream().map(Terms::of).toList());
    if (formatVersion == 1) {
      // Format 1 knows fields by place, so a removed one stays as void.
      for (PartitionField old : base.spec().fields()) {
        Field field = Field.of(old);
        boolean stays = wanted.removeIf(term -> field.is(term.sourceId(schema), term.transform()));
        builder.fields.add(
            stays ? field : new Field(field.id(), field.sourceId(), VOID, field.name()));
      }
    }
    wanted.forEach(term -> builder.add(term, formatVersion > 1));
    return builder.build();
  }

  private void add(Terms.Term term, boolean mayReuse) {
    int sourceId = term.sourceId(schema);
    Optional<Field> known =
        history.stream()
            .filter(field -> mayReuse && field.is(sourceId, term.transform()))
            .findFirst();
    fields.add(
        known.orElseGet(
            () -> new Field(++lastId, sourceId, term.transform(), freeName(term, sourceId))));
  }

  /** Gives the name that Iceberg would, unless another field has ever had it. */
  private String freeName(Terms.Term term, int sourceId) {
    String column = schema.findColumnName(sourceId);
    String kind = term.transform().replaceFirst("\\[.*", "").replace("truncate", "trunc");
    String name = kind.equals("identity") ? column : column + "_" + kind;
    boolean taken =
        Stream.concat(history.stream(), fields.stream())
                .anyMatch(field -> field.name().equals(name))
            || (!name.equals(column) && schema.findField(name) != null);
    return taken ? name + "_" + lastId : name;
  }

  private PartitionSpec build() {
    String json =
        JsonUtil.generate(
            out -> {
              out.writeStartObject();
              out.writeNumberField("spec-id", 0);
              out.writeArrayFieldStart("fields");
              for (Field field : fields) {
                out.writeStartObject();
                out.writeStringField("name", field.name());
                out.writeStringField("transform", field.transform());
                out.writeNumberField("source-id", field.sourceId());
                out.writeNumberField("field-id", field.id());
                out.writeEndObject();
              }
              out.writeEndArray();
              out.writeEndObject();
            },
            false);
    return PartitionSpecParser.fromJson(schema, json);
  }
}
