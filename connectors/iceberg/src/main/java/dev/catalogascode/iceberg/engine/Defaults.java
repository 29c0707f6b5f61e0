package dev.catalogascode.iceberg.engine;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Decimals;
import dev.catalogascode.core.model.Expression;
import dev.catalogascode.core.model.Member;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.Optional;
import org.apache.iceberg.SingleValueParser;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.FixedType;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Default values, which Iceberg has from format 3. */
final class Defaults {
  private Defaults() {}

  static @Nullable Expression toModel(NestedField field) {
    Object value = field.writeDefault();
    if (value == null) {
      return null;
    }
    return switch (field.type().typeId()) {
      case BOOLEAN -> Expression.Literal.bool((Boolean) value);
      case INTEGER, LONG, FLOAT, DOUBLE -> Expression.Literal.number(value.toString());
      case DECIMAL -> Expression.Literal.number(((BigDecimal) value).toPlainString());
      case STRING -> Expression.Literal.string(value.toString());
      case BINARY, FIXED -> Expression.Literal.number("x'" + text(field) + "'");
      default -> Expression.Literal.string(text(field));
    };
  }

  private static String text(NestedField field) {
    return SingleValueParser.toJson(field.type(), field.writeDefault()).replace("\"", "");
  }

  static @Nullable Literal<?> toIceberg(@Nullable Expression value, Type type, Member column) {
    if (value == null || value.equals(Expression.Literal.NULL)) {
      return null;
    }
    if (!(value instanceof Expression.Literal literal) || !type.isPrimitiveType()) {
      throw Refusal.unsupported(
          column,
          "Iceberg's defaults are constants of simple types, and " + value + " is not one",
          "Remove it, or write a constant.");
    }
    try {
      return Optional.<Literal<?>>ofNullable(parse(literal.value(), type).to(type))
          .orElseThrow(IllegalArgumentException::new);
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new Refusal(
          "bad-default",
          column,
          "the default " + value + " does not fit the type " + Types.toModel(type),
          "Write a value of that type, such as 1.50, true, '2026-01-31' or"
              + " '2026-01-31T10:00:00+00:00'.");
    }
  }

  private static Literal<?> parse(String text, Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> {
        require(text.matches("(?i)true|false"));
        yield Literal.of(Boolean.parseBoolean(text));
      }
      case INTEGER -> Literal.of(Decimals.parse(text).intValueExact());
      case LONG -> Literal.of(Decimals.parse(text).longValueExact());
      case FLOAT -> {
        require(Float.isFinite(Decimals.parse(text).floatValue()));
        yield Literal.of(Float.parseFloat(text));
      }
      case DOUBLE -> {
        require(Double.isFinite(Decimals.parse(text).doubleValue()));
        yield Literal.of(Double.parseDouble(text));
      }
      case DECIMAL -> {
        BigDecimal number =
            Decimals.parse(text).setScale(((DecimalType) type).scale(), RoundingMode.UNNECESSARY);
        require(number.precision() <= ((DecimalType) type).precision());
        yield Literal.of(number);
      }
      case BINARY, FIXED -> {
        require(text.matches("(?i)x'.*'|0x.*"));
        byte[] bytes = HexFormat.of().parseHex(text.substring(2).replace("'", ""));
        require(!(type instanceof FixedType fixed) || fixed.length() == bytes.length);
        yield Expressions.lit(ByteBuffer.wrap(bytes));
      }
      case TIMESTAMP, TIMESTAMP_NANO ->
          Literal.of(isoTimestamp(text, Types.toModel(type).toString().contains("_tz")));
      default -> Literal.of(text);
    };
  }

  /** Takes SQL's spelling too. A time with no offset is in UTC. */
  private static String isoTimestamp(String text, boolean zoned) {
    String iso = text.contains(":") ? text.replace(' ', 'T') : text + "T00:00:00";
    return zoned && !iso.matches(".*T.*[Z+-].*") ? iso + "Z" : iso;
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }
}
