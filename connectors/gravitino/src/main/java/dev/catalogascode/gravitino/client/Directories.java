package dev.catalogascode.gravitino.client;

import dev.catalogascode.core.connector.Refusal;
import dev.catalogascode.core.model.Fileset;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.Settings;
import dev.catalogascode.gravitino.wire.Json;
import dev.catalogascode.gravitino.wire.Request;
import dev.catalogascode.gravitino.wire.WireObjects;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/**
 * What the directories of filesets hold. Gravitino lists only what is inside a fileset and writes
 * no files, so a short-lived external fileset does the looking, and an owner's mark is an empty
 * directory.
 */
public record Directories(Client client) {
  /** Starts the name of a short-lived fileset, which only a crash leaves behind. */
  public static final String PROBE = "catalog_as_code_probe_";

  private static final String MARK = ".catalog-owner";

  /** Returns the names in a directory of a fileset. A server that touches no files gives none. */
  public List<String> list(ObjectId fileset, String locationName, String path) {
    try {
      return Json.list(
          client
              .get(
                  client
                      .metalake()
                      .of(fileset)
                      .then("files")
                      .with("location_name", locationName)
                      .with("sub_path", path))
              .path("files"),
          file -> file.path("name").asText());
    } catch (ServerError e) {
      if (e.kind() == ServerError.Kind.UNSUPPORTED
          || (e.kind() == ServerError.Kind.REFUSED
              && String.valueOf(e.getMessage()).contains("does not exist"))) {
        return List.of();
      }
      throw e;
    }
  }

  /** Returns the names at all the locations of a fileset that exists. */
  public List<String> list(Fileset fileset) {
    return fileset.locations().keySet().stream()
        .flatMap(name -> list(fileset.id(), name, "/").stream())
        .toList();
  }

  /** Returns the names at the locations of a fileset that does not exist yet. This writes. */
  public List<String> probe(Fileset fileset) {
    Fileset probe = open(fileset, "");
    try {
      return list(probe);
    } finally {
      close(probe);
    }
  }

  /** Tells other servers and projects that the directories are this fileset's. */
  public void mark(Fileset fileset) {
    close(open(fileset, "/" + markOf(fileset.id())));
  }

  /** Returns the name of a fileset's mark, which a rename does not change. */
  public String markOf(ObjectId fileset) {
    String created =
        client.get(client.metalake().of(fileset)).at("/fileset/audit/createTime").asText();
    return MARK + "-" + created.replaceFirst("(\\.\\d{3}).*", "$1").replaceAll("\\D", "");
  }

  public static boolean isMark(String name) {
    return name.startsWith(MARK);
  }

  /** Says that a directory has the mark of another fileset. */
  public static Refusal taken(ObjectId fileset, String mark) {
    return new Refusal(
        "shared-location",
        Member.SELF,
        "the directory of "
            + fileset
            + " belongs to another managed fileset, as "
            + mark
            + " in it shows",
        "Give each a directory of its own. If the other one no longer exists, delete that mark.");
  }

  private Fileset open(Fileset fileset, String below) {
    Settings settings = fileset.settings();
    for (Map.Entry<String, String> location : fileset.locations().entrySet()) {
      settings = settings.with(Fileset.location(location.getKey()), location.getValue() + below);
    }
    Fileset probe =
        new Fileset(
            fileset
                .name()
                .parent()
                .child(PROBE + HexFormat.of().toHexDigits(fileset.name().last().hashCode())),
            new Settings(null, settings.location(), null, true, settings.properties()));
    Request create = Request.post(client.metalake().siblings(probe.id()), WireObjects.write(probe));
    try {
      client.write(create);
    } catch (ServerError e) {
      if (e.kind() != ServerError.Kind.EXISTS) {
        throw e;
      }
      close(probe);
      client.write(create);
    }
    return probe;
  }

  private void close(Fileset probe) {
    client.write(Request.delete(client.metalake().of(probe.id())));
  }
}
