package dev.catalogascode.gravitino.engine;

import dev.catalogascode.core.change.ObjectChange;
import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The engine behind a catalog. */
public enum Backend {
  ICEBERG("lakehouse-iceberg", "catalog-backend uri"),
  PAIMON("lakehouse-paimon", "catalog-backend warehouse"),
  HIVE("hive", "metastore.uris"),
  MYSQL("jdbc-mysql", "jdbc-url jdbc-driver jdbc-user jdbc-password"),
  POSTGRESQL("jdbc-postgresql", "jdbc-url jdbc-driver jdbc-user jdbc-password jdbc-database"),
  DORIS("jdbc-doris", "jdbc-url jdbc-driver jdbc-user jdbc-password"),
  CLICKHOUSE("jdbc-clickhouse", "jdbc-url jdbc-driver jdbc-user jdbc-password"),
  FILESET("fileset", ""),
  /** Any other provider. What it holds is left for the server to judge. */
  OTHER("another backend", "");

  private final String provider;
  private final String required;

  Backend(String provider, String required) {
    this.provider = provider;
    this.required = required;
  }

  /** Takes Gravitino's name for a provider, or just the engine's. */
  static Backend of(@Nullable String provider) {
    String name =
        Objects.requireNonNullElse(provider, "")
            .toLowerCase(Locale.ROOT)
            .replace("hadoop", "fileset");
    return Arrays.stream(values())
        .filter(each -> each.provider.equals(name) || each.word().equals(name))
        .findFirst()
        .orElse(OTHER);
  }

  /** Returns Gravitino's own name for a provider. */
  public static String provider(String written) {
    return of(written) == OTHER ? written : of(written).provider;
  }

  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the properties without which Gravitino makes no such catalog. */
  public List<String> requiredProperties() {
    return required.isEmpty() ? List.of() : List.of(required.split(" ", -1));
  }

  /** Returns the properties that say where a catalog leads, and as whom. */
  public List<String> knownProperties() {
    String more =
        switch (this) {
          case ICEBERG -> " warehouse jdbc-user jdbc-password jdbc-driver";
          case PAIMON -> " uri jdbc-user jdbc-password jdbc-driver";
          case FILESET -> "location";
          default -> "";
        };
    return Arrays.stream((required + more).split(" ", -1)).filter(key -> !key.isEmpty()).toList();
  }

  /**
   * Gravitino pastes texts into these backends' SQL, and restates a whole column to change any of
   * it.
   */
  public boolean isJdbc() {
    return provider.startsWith("jdbc-");
  }

  /** Returns whether this is one of the words, which are separated by spaces. */
  public boolean isIn(String words) {
    return (" " + words + " ").contains(" " + word() + " ");
  }

  /** Gravitino never lets Hive delete an external table's files, whatever its properties say. */
  public boolean deletesFiles(ObjectChange.Drop table) {
    return this == ICEBERG ? table.purge() : !table.object().settings().external();
  }

  public String dialect() {
    return switch (this) {
      case ICEBERG, PAIMON, OTHER -> "spark";
      case HIVE, MYSQL -> word();
      default -> "ansi";
    };
  }

  /** Refuses a name that Gravitino does. */
  public void checkName(String name, Member member) {
    String pattern =
        switch (this) {
          case MYSQL, CLICKHOUSE -> "[\\w\\p{L}$/=-]{1,64}";
          case POSTGRESQL -> "[_\\p{L}/][\\w\\p{L}$/=-]{0,62}";
          case OTHER -> "(?s).+";
          default -> "\\w[\\w/=-]{0,63}";
        };
    if (!name.matches(pattern)) {
      throw new Refusal(
          "bad-name",
          member,
          "Gravitino does not take the name " + Spelling.name(name) + " on " + this,
          "Use letters, digits, underscores and hyphens, up to 63 of them.");
    }
  }

  /**
   * Says what cannot be done here.
   *
   * @param what a verb and its object
   * @param natively the backends, as words, whose own connector can
   */
  public Refusal cannot(Member member, String what, String natively) {
    return Refusal.unsupported(
        member,
        "Gravitino cannot " + what + " on " + this,
        isIn(natively)
            ? "The native connector can: give the catalog \"provider: " + word() + "\"."
            : "Take it out of the files, or make the change in the engine itself.");
  }

  @Override
  public String toString() {
    return provider;
  }
}
