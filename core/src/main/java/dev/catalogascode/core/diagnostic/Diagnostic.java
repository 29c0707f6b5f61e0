package dev.catalogascode.core.diagnostic;

import org.jspecify.annotations.Nullable;

/**
 * One finding for the user.
 *
 * @param code stable and in kebab case, such as {@code unknown-key}
 * @param message the cause: one line, starting in lower case, with no full stop
 * @param fix what to do about it, in whole sentences
 */
public record Diagnostic(
    Severity severity, String code, @Nullable SourcePosition position, String message, String fix) {

  public static Diagnostic error(
      String code, @Nullable SourcePosition position, String message, String fix) {
    return new Diagnostic(Severity.ERROR, code, position, message, fix);
  }

  public static Diagnostic warning(
      String code, @Nullable SourcePosition position, String message, String fix) {
    return new Diagnostic(Severity.WARNING, code, position, message, fix);
  }

  public Diagnostic with(String newMessage, String newFix) {
    return new Diagnostic(severity, code, position, newMessage, newFix);
  }

  public Diagnostic withFix(String newFix) {
    return with(message, newFix);
  }
}
