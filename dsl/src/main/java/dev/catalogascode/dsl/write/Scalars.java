package dev.catalogascode.dsl.write;

import java.util.regex.Pattern;

/** Writes text so that the reader gives it back unchanged. */
final class Scalars {
  private static final Pattern PLAIN = Pattern.compile("[\\p{L}\\d_/(][^\\p{C}\\p{Zl}\\p{Zp}]*");
  private static final Pattern AMBIGUOUS =
      Pattern.compile("(?i).*(: | #).*|.*[: ]|dropped|released");

  private Scalars() {}

  static String value(String text) {
    return key(text.replace("${", "$${"));
  }

  /** Variables are not replaced in keys. */
  static String key(String text) {
    if (PLAIN.matcher(text).matches() && !AMBIGUOUS.matcher(text).matches()) {
      return text;
    }
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        quoted.append('\\').append(c);
      } else if (c == '\n') {
        quoted.append("\\n");
      } else if (c == '\t') {
        quoted.append("\\t");
      } else if (Character.isISOControl(c)
          || c == 0x2028
          || c == 0x2029
          || c == 0xFEFF
          || c >= 0xFFFE) {
        quoted.append(String.format("\\u%04x", (int) c));
      } else {
        quoted.append(c);
      }
    }
    return quoted.append('"').toString();
  }
}
