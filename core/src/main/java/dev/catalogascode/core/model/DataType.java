package dev.catalogascode.core.model;

import java.util.List;
import java.util.StringJoiner;

/** The type of a column: one of Gravitino's, or one that only an engine knows. */
public sealed interface DataType
    permits ScalarType,
        DataType.ListType,
        DataType.MapType,
        DataType.StructType,
        DataType.UnionType,
        DataType.EngineType,
        DataType.ExternalType,
        DataType.UnparsedType {

  /** Returns what a {@link ColumnPath} can step into: fields, an element, or a key and a value. */
  default List<Column> children() {
    return List.of();
  }

  /** Returns this type around other children, given in the form of {@link #children()}. */
  default DataType withChildren(List<Column> children) {
    return this;
  }

  /** {@code list<T>} or {@code list<T not null>}. */
  record ListType(DataType element, boolean elementNullable) implements DataType {
    @Override
    public List<Column> children() {
      return List.of(Column.builder(ColumnPath.ELEMENT, element).nullable(elementNullable).build());
    }

    @Override
    public DataType withChildren(List<Column> children) {
      return new ListType(children.get(0).type(), children.get(0).nullable());
    }

    @Override
    public String toString() {
      return "list<" + element + (elementNullable ? ">" : " not null>");
    }
  }

  /** {@code map<K,V>} or {@code map<K,V not null>}. Keys are never null. */
  record MapType(DataType key, DataType value, boolean valueNullable) implements DataType {
    @Override
    public List<Column> children() {
      return List.of(
          Column.builder(ColumnPath.KEY, key).nullable(false).build(),
          Column.builder(ColumnPath.VALUE, value).nullable(valueNullable).build());
    }

    @Override
    public DataType withChildren(List<Column> children) {
      Column newValue = children.get(1);
      return new MapType(children.get(0).type(), newValue.type(), newValue.nullable());
    }

    @Override
    public String toString() {
      return "map<" + key + "," + value + (valueNullable ? ">" : " not null>");
    }
  }

  /** {@code struct<name TYPE ..., ...>}, where a field takes the clauses of a column. */
  record StructType(List<Column> fields) implements DataType {
    public StructType {
      fields = List.copyOf(fields);
    }

    @Override
    public List<Column> children() {
      return fields;
    }

    @Override
    public DataType withChildren(List<Column> children) {
      return new StructType(children);
    }

    @Override
    public String toString() {
      return "struct<" + Spelling.list(fields) + ">";
    }
  }

  /** {@code union<A, B>}. */
  record UnionType(List<DataType> types) implements DataType {
    public UnionType {
      types = List.copyOf(types);
    }

    @Override
    public String toString() {
      return "union<" + Spelling.list(types) + ">";
    }
  }

  /**
   * A spelling that is not one of Gravitino's types, such as {@code json}, {@code enum('a','b')} or
   * {@code int(11) unsigned}. The reader passes it on, and the connector knows it or rejects it.
   *
   * @param name in lower case
   */
  record EngineType(
      String name, List<Expression.Literal> arguments, boolean unsigned, boolean zerofill)
      implements DataType {
    public EngineType {
      arguments = List.copyOf(arguments);
    }

    public static EngineType of(String name) {
      return new EngineType(name, List.of(), false, false);
    }

    @Override
    public String toString() {
      StringJoiner text = new StringJoiner(",", name + "(", ")").setEmptyValue(name);
      arguments.forEach(argument -> text.add(argument.toString()));
      return text + (unsigned ? " unsigned" : "") + (zerofill ? " zerofill" : "");
    }
  }

  /** {@code external('...')}: the engine's own spelling, passed through. */
  record ExternalType(String catalogString) implements DataType {
    @Override
    public String toString() {
      return "external(" + Spelling.quoted(catalogString) + ")";
    }
  }

  /** {@code unparsed('...')}: a type that Gravitino could not read. */
  record UnparsedType(String text) implements DataType {
    @Override
    public String toString() {
      return "unparsed(" + Spelling.quoted(text) + ")";
    }
  }
}
