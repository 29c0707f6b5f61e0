package dev.catalogascode.planner.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.catalogascode.core.model.DataType;
import dev.catalogascode.core.model.ObjectName;
import java.nio.charset.Charset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.calcite.config.CalciteConnectionConfig;
import org.apache.calcite.config.CalciteConnectionProperty;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.prepare.CalciteCatalogReader;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelProtoDataType;
import org.apache.calcite.runtime.CalciteException;
import org.apache.calcite.schema.impl.AbstractSchema;
import org.apache.calcite.schema.impl.AbstractTable;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlLibrary;
import org.apache.calcite.sql.fun.SqlLibraryOperatorTableFactory;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParseException;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlConformance;
import org.apache.calcite.sql.validate.SqlConformanceEnum;
import org.apache.calcite.sql.validate.SqlDelegatingConformance;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** Has Calcite validate a query against the relations that it reads, and type its columns. */
final class CalciteValidation {
  private static final Map<String, SqlLibrary> LIBRARIES =
      Map.of("mysql", SqlLibrary.MYSQL, "spark", SqlLibrary.SPARK, "hive", SqlLibrary.HIVE);
  private static final RelDataTypeFactory TYPES =
      new SqlTypeFactoryImpl(new CalciteTypes()) {
        @Override
        public Charset getDefaultCharset() {
          return UTF_8;
        }
      };

  private CalciteValidation() {}

  /** Returns the types of the query's columns, or throws what Calcite has against it. */
  static List<DataType> validate(
      QueryParser parser, ObjectName view, String dialect, Collection<Relation> relations)
      throws SqlParseException {
    try {
      return validate(parser.parse(), view, dialect, relations, false);
    } catch (CalciteException e) {
      // MySQL lets a query select what it does not group by. With that on, Calcite fails on
      // windows.
      if (!dialect.equals("mysql")) {
        throw e;
      }
      return validate(parser.parse(), view, dialect, relations, true);
    }
  }

  private static SqlConformance conformance(boolean groupsLoosely) {
    return new SqlDelegatingConformance(SqlConformanceEnum.BABEL) {
      @Override
      public boolean isNonStrictGroupBy() {
        return groupsLoosely;
      }
    };
  }

  private static List<DataType> validate(
      SqlNode query,
      ObjectName view,
      String dialect,
      Collection<Relation> relations,
      boolean loosely) {
    CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    schema(root, view.parent());
    // Hive's and Spark's names for types, which Calcite takes for user-defined ones.
    Map.of("string", SqlTypeName.VARCHAR, "long", SqlTypeName.BIGINT)
        .forEach(
            (name, type) ->
                root.add(name, (RelProtoDataType) factory -> factory.createSqlType(type)));
    for (Relation relation : relations) {
      schema(root, relation.id().name().parent())
          .add(
              relation.id().name().last(),
              new AbstractTable() {
                @Override
                public RelDataType getRowType(RelDataTypeFactory factory) {
                  return CalciteTypes.row(relation.columns(), factory);
                }
              });
    }
    SqlValidator.Config config =
        SqlValidator.Config.DEFAULT
            .withConformance(conformance(loosely))
            .withLenientOperatorLookup(true)
            .withIdentifierExpansion(true);
    SqlValidator validator =
        new SqlValidatorImpl(
            SqlLibraryOperatorTableFactory.INSTANCE.getOperatorTable(
                SqlLibrary.STANDARD, LIBRARIES.getOrDefault(dialect, SqlLibrary.STANDARD)),
            new Reader(root, view),
            TYPES,
            config) {
          @Override
          public RelDataType deriveType(SqlValidatorScope scope, SqlNode node) {
            RelDataType type = super.deriveType(scope, node);
            // In these dialects, dividing whole numbers gives a fraction.
            boolean divides =
                node.getKind() == SqlKind.DIVIDE
                    && ((SqlCall) node).getOperator().equals(SqlStdOperatorTable.DIVIDE);
            if (!divides || !LIBRARIES.containsKey(dialect) || !SqlTypeUtil.isIntType(type)) {
              return type;
            }
            RelDataType fraction = TYPES.getTypeSystem().deriveAvgAggType(TYPES, type);
            setValidatedNodeType(node, fraction);
            return fraction;
          }
        };
    return validator.getValidatedNodeType(validator.validate(query)).getFieldList().stream()
        .map(field -> CalciteTypes.toModel(field.getType()))
        .toList();
  }

  private static CalciteSchema schema(CalciteSchema root, ObjectName name) {
    CalciteSchema schema = root;
    for (String part : name.parts()) {
      CalciteSchema child = schema.getSubSchema(part, true);
      schema = child == null ? schema.add(part, new AbstractSchema()) : child;
    }
    return schema;
  }

  /** Looks names up in the view's schema, then its catalog, then among the catalogs. */
  private static final class Reader extends CalciteCatalogReader {
    Reader(CalciteSchema root, ObjectName view) {
      super(
          root,
          SqlNameMatchers.withCaseSensitive(false),
          List.of(view.parent().parts(), List.of(view.catalog()), List.of()),
          TYPES,
          CalciteConnectionConfig.DEFAULT.set(CalciteConnectionProperty.CASE_SENSITIVE, "false"));
    }
  }
}
