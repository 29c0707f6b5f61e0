package dev.catalogascode.core.store;

import dev.catalogascode.core.diagnostic.Secrets;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Filesets and governance live in the store, where nothing uses a secret of theirs. A hash in its
 * place still shows when it changes.
 */
public final class SecretHashes {
  /** Readers need these as they are. */
  private static final List<String> PATHS =
      List.of(Fileset.LOCATION_PREFIX, Fileset.PLACEHOLDER_PREFIX, Fileset.LAYOUT_PREFIX);

  private SecretHashes() {}

  /** Returns the members with each secret hashed. Hashing them again changes nothing. */
  public static Map<Member, String> of(Map<Member, String> members) {
    Map<Member, String> hashed = new HashMap<>(members);
    hashed.replaceAll(SecretHashes::of);
    return hashed;
  }

  private static String of(Member member, String value) {
    return switch (member.kind()) {
      case PROPERTY ->
          PATHS.stream().anyMatch(member.name()::startsWith)
              ? value
              : Secrets.replace(member.name(), value, Secrets::hashed);
      case RULE, COMMENT ->
          Secrets.replace(
              Secrets.endsAsSecretKey(member.name()) ? member.name() : Secrets.PROSE,
              value,
              Secrets::hashed);
      default -> value;
    };
  }
}
