package dev.catalogascode.planner.view;

import static java.util.Objects.requireNonNull;

import dev.catalogascode.core.model.Column;
import dev.catalogascode.core.model.DataType;
import dev.catalogascode.core.model.ScalarType;
import java.util.List;
import java.util.UUID;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.rel.type.StructKind;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;

/** Calcite's types and the model's, with sums and averages as wide as engines make them. */
final class CalciteTypes extends RelDataTypeSystemImpl {
  private static final int MAX_DIGITS = 38;

  @Override
  public int getMaxPrecision(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? MAX_DIGITS : super.getMaxPrecision(type);
  }

  @Override
  public int getMaxScale(SqlTypeName type) {
    return type == SqlTypeName.DECIMAL ? MAX_DIGITS : super.getMaxScale(type);
  }

  @Override
  public boolean shouldConvertRaggedUnionTypesToVarying() {
    return true;
  }

  @Override
  public RelDataType deriveSumType(RelDataTypeFactory factory, RelDataType argument) {
    return widened(
        factory,
        argument,
        SqlTypeUtil.isIntType(argument) ? SqlTypeName.BIGINT : SqlTypeName.DOUBLE,
        10,
        0);
  }

  @Override
  public RelDataType deriveAvgAggType(RelDataTypeFactory factory, RelDataType argument) {
    return widened(factory, argument, SqlTypeName.DOUBLE, 4, 4);
  }

  private static RelDataType widened(
      RelDataTypeFactory factory, RelDataType argument, SqlTypeName other, int digits, int scale) {
    if (!SqlTypeUtil.isNumeric(argument)) {
      return argument;
    }
    RelDataType type =
        SqlTypeUtil.isDecimal(argument)
            ? factory.createSqlType(
                SqlTypeName.DECIMAL,
                Math.min(MAX_DIGITS, argument.getPrecision() + digits),
                Math.min(MAX_DIGITS, argument.getScale() + scale))
            : factory.createSqlType(other);
    return factory.createTypeWithNullability(type, argument.isNullable());
  }

  static RelDataType row(List<Column> columns, RelDataTypeFactory factory) {
    return factory.createStructType(
        StructKind.PEEK_FIELDS_NO_EXPAND,
        columns.stream()
            .map(
                column ->
                    factory.createTypeWithNullability(toCalcite(column.type(), factory), true))
            .toList(),
        columns.stream().map(Column::name).toList());
  }

  private static RelDataType toCalcite(DataType type, RelDataTypeFactory factory) {
    if (type instanceof DataType.StructType struct) {
      return row(struct.fields(), factory);
    }
    if (type instanceof DataType.ListType list) {
      return factory.createArrayType(toCalcite(list.element(), factory), -1);
    }
    if (type instanceof DataType.MapType map) {
      return factory.createMapType(toCalcite(map.key(), factory), toCalcite(map.value(), factory));
    }
    if (!(type instanceof ScalarType scalar)) {
      return factory.createSqlType(SqlTypeName.ANY);
    }
    if (scalar.kind() == ScalarType.Kind.DECIMAL) {
      int precision = Math.min(MAX_DIGITS, scalar.parameters().get(0));
      return factory.createSqlType(
          SqlTypeName.DECIMAL, precision, Math.min(precision, scalar.parameters().get(1)));
    }
    return factory.createSqlType(
        switch (scalar.kind()) {
          case BOOLEAN -> SqlTypeName.BOOLEAN;
          case BYTE, SHORT, INTEGER -> SqlTypeName.INTEGER;
          case LONG -> SqlTypeName.BIGINT;
          case FLOAT -> SqlTypeName.REAL;
          case DOUBLE -> SqlTypeName.DOUBLE;
          case DATE -> SqlTypeName.DATE;
          case TIME -> SqlTypeName.TIME;
          case TIMESTAMP -> SqlTypeName.TIMESTAMP;
          case TIMESTAMP_TZ -> SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE;
          case STRING, VARCHAR, CHAR, UUID -> SqlTypeName.VARCHAR;
          case FIXED, BINARY -> SqlTypeName.VARBINARY;
          default -> SqlTypeName.ANY;
        });
  }

  static DataType toModel(RelDataType type) {
    return switch (type.getSqlTypeName()) {
      case BOOLEAN -> ScalarType.of(ScalarType.Kind.BOOLEAN);
      case TINYINT, SMALLINT, INTEGER -> ScalarType.of(ScalarType.Kind.INTEGER);
      case BIGINT -> ScalarType.of(ScalarType.Kind.LONG);
      case REAL -> ScalarType.of(ScalarType.Kind.FLOAT);
      case FLOAT, DOUBLE -> ScalarType.of(ScalarType.Kind.DOUBLE);
      case DECIMAL -> ScalarType.of(ScalarType.Kind.DECIMAL, type.getPrecision(), type.getScale());
      case DATE -> ScalarType.of(ScalarType.Kind.DATE);
      case TIME -> ScalarType.of(ScalarType.Kind.TIME);
      case TIMESTAMP -> ScalarType.of(ScalarType.Kind.TIMESTAMP);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE, TIMESTAMP_TZ ->
          ScalarType.of(ScalarType.Kind.TIMESTAMP_TZ);
      case CHAR, VARCHAR -> ScalarType.of(ScalarType.Kind.STRING);
      case BINARY, VARBINARY -> ScalarType.of(ScalarType.Kind.BINARY);
      case ARRAY -> new DataType.ListType(toModel(requireNonNull(type.getComponentType())), true);
      case MAP ->
          new DataType.MapType(
              toModel(requireNonNull(type.getKeyType())),
              toModel(requireNonNull(type.getValueType())),
              true);
      case ROW ->
          new DataType.StructType(
              type.getFieldList().stream()
                  .map(field -> Column.of(field.getName(), toModel(field.getType())))
                  .toList());
      default -> Relation.UNKNOWN;
    };
  }
}
