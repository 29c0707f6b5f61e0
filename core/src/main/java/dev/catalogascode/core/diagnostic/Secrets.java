package dev.catalogascode.core.diagnostic;

import java.util.regex.Pattern;

/** Tells which settings hold secrets, so that every output can mask them the same way. */
public final class Secrets {
  public static final String MASK = "****";

  private static final Pattern SECRET_KEY =
      Pattern.compile(
          "passw(or)?d|passphrase|pwd|secret|token(?!iz)|credential|(api|access|account|private)[._-]?key",
          Pattern.CASE_INSENSITIVE);
  private static final Pattern USER_INFO = Pattern.compile("(//[^/\\s:@]*:)\\S*@");
  private static final Pattern PARAMETER = Pattern.compile("([?&;,(][\\w.-]+=)([^&;\\s\"']+)");

  private Secrets() {}

  public static boolean isSecretKey(String key) {
    return SECRET_KEY.matcher(key).find();
  }

  /** Returns a setting's value as it may be printed. */
  public static String shown(String key, String value) {
    return isSecretKey(key) ? MASK : maskUrls(value);
  }

  /** Masks the passwords of any URLs in the text. */
  public static String maskUrls(String text) {
    return PARAMETER
        .matcher(USER_INFO.matcher(text).replaceAll("$1" + MASK + "@"))
        .replaceAll(found -> isSecretKey(found.group(1)) ? "$1" + MASK : "$0");
  }
}
