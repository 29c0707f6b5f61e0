package dev.catalogascode.core.diagnostic;

import org.jspecify.annotations.Nullable;

/** A failure that the user can act on. It is shown as a diagnostic, never as a stack trace. */
public class CatalogException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String code;
  private final String fix;

  /** Takes a code, a message and a fix as {@link Diagnostic} describes them. */
  public CatalogException(String code, String message, String fix, @Nullable Throwable cause) {
    super(message, cause);
    this.code = code;
    this.fix = fix;
  }

  public CatalogException(String code, String message, String fix) {
    this(code, message, fix, null);
  }

  public Diagnostic diagnostic(@Nullable SourcePosition position) {
    return Diagnostic.error(code, position, String.valueOf(getMessage()), fix);
  }
}
