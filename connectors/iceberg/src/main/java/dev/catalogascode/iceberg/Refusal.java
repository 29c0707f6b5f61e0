package dev.catalogascode.iceberg;

import dev.catalogascode.core.connector.Problem;
import dev.catalogascode.core.diagnostic.CatalogException;
import dev.catalogascode.core.diagnostic.Diagnostic;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import java.util.List;

/** Why Iceberg cannot hold a member, or cannot make a change to it. */
final class Refusal extends CatalogException {
  private static final long serialVersionUID = 1L;

  private final transient Member member;

  Refusal(String code, Member member, String message, String fix) {
    super(code, message, fix);
    this.member = member;
  }

  static Refusal unsupported(Member member, String message, String fix) {
    return new Refusal("unsupported", member, message, fix);
  }

  Problem about(ObjectId object) {
    Diagnostic diagnostic = diagnostic(null);
    return Problem.error(diagnostic.code(), object, member, diagnostic.message(), diagnostic.fix());
  }

  /**
   * Runs Iceberg's own code on metadata in memory, and reports what it or this connector refuses.
   */
  static void rehearse(ObjectId object, Member member, List<Problem> problems, Runnable work) {
    try {
      work.run();
    } catch (Refusal refusal) {
      problems.add(refusal.about(object));
    } catch (RuntimeException e) {
      problems.add(
          Problem.error(
              "refused",
              object,
              member,
              "Iceberg refuses this: "
                  + String.valueOf(e.getMessage()).replaceAll("\\s*\n\\s*", " "),
              "Change the declaration to something that Iceberg allows."));
    }
  }
}
