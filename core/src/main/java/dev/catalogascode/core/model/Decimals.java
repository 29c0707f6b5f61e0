package dev.catalogascode.core.model;

import java.math.BigDecimal;

/** Reads the numbers that users write. */
public final class Decimals {
  /** A double has fewer digits than this, however it is written. */
  private static final int MOST_DIGITS = 2000;

  private Decimals() {}

  /**
   * Returns the number, unless no engine's type holds it: rounding {@code 1e99999999} takes
   * minutes.
   *
   * @throws NumberFormatException for such a number, as for text that is none
   */
  public static BigDecimal parse(String text) {
    if (text.length() <= MOST_DIGITS) {
      BigDecimal number = new BigDecimal(text);
      if (Math.abs((long) number.scale()) <= MOST_DIGITS) {
        return number;
      }
    }
    throw new NumberFormatException("The number has more than " + MOST_DIGITS + " digits");
  }
}
