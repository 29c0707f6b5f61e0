package dev.catalogascode.core.connector;

import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.diagnostic.Severity;
import dev.catalogascode.core.diagnostic.SourcePosition;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import org.jspecify.annotations.Nullable;

/**
 * A finding about a member of an object. The planner gives it a position; the code, message and fix
 * are those of a {@link Diagnostic}.
 */
public record Problem(
    Severity severity, String code, ObjectId object, Member member, String message, String fix) {

  public static Problem error(
      String code, ObjectId object, Member member, String message, String fix) {
    return new Problem(Severity.ERROR, code, object, member, message, fix);
  }

  public static Problem warning(
      String code, ObjectId object, Member member, String message, String fix) {
    return new Problem(Severity.WARNING, code, object, member, message, fix);
  }

  public Diagnostic at(@Nullable SourcePosition position) {
    return new Diagnostic(severity, code, position, message, fix);
  }
}
