package dev.catalogascode.gravitino.governance;

import com.fasterxml.jackson.databind.JsonNode;
import dev.catalogascode.core.model.ColumnPath;
import dev.catalogascode.core.model.Member;
import dev.catalogascode.core.model.ObjectId;
import dev.catalogascode.core.model.ObjectKind;
import dev.catalogascode.core.model.ObjectName;
import dev.catalogascode.core.model.TagUse;
import dev.catalogascode.gravitino.client.Client;
import dev.catalogascode.gravitino.client.Schemas;
import dev.catalogascode.gravitino.wire.Json;
import dev.catalogascode.gravitino.wire.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One reading of a metalake's governance. */
final class Reader {
  private final Client client;
  private final Route metalake;
  private final Schemas schemas;
  private final Map<String, Set<String>> taggedColumns = new ConcurrentHashMap<>();
  private final Map<ObjectId, Map<Member, String>> facts = new ConcurrentHashMap<>();

  Reader(Client client) {
    this.client = client;
    this.schemas = new Schemas(client);
    this.metalake = client.metalake();
  }

  Map<ObjectId, Map<Member, String>> read(Set<ObjectId> definitions, Set<ObjectId> owned) {
    Map<ObjectId, JsonNode> listed = new HashMap<>();
    for (ObjectKind kind : List.of(ObjectKind.TAG, ObjectKind.POLICY)) {
      if (definitions.stream().anyMatch(id -> id.kind() == kind)) {
        details(Route.plural(kind))
            .forEach(node -> listed.put(ObjectId.named(kind, node.path("name").asText()), node));
      }
    }
    // A listing leaves out what the user may not see, so only a definition's own route can say that
    // it is absent.
    client.each(
        definitions,
        id ->
            Optional.ofNullable(listed.get(id))
                .or(() -> client.find(metalake.of(id)).map(answer -> answer.path(id.kind().word())))
                .ifPresent(node -> definition(id, node)));
    client.each(taggedColumns.keySet(), this::column);
    if (facts.keySet().stream().anyMatch(id -> id.kind() == ObjectKind.ROLE)) {
      List.of("user", "group").forEach(this::members);
    }
    client.each(
        owned.stream()
            .filter(id -> id.kind().governs() ? facts.containsKey(id) : !schemas.lacks(id.name()))
            .toList(),
        this::owner);
    return facts;
  }

  private JsonNode details(String plural) {
    return client.get(metalake.then(plural).with("details", "true")).path(plural);
  }

  private void definition(ObjectId id, JsonNode node) {
    Facts.read(id.kind(), node).forEach((member, value) -> put(id, member, value));
    if (id.kind() == ObjectKind.ROLE) {
      return;
    }
    for (JsonNode object : client.get(metalake.of(id).then("objects")).path("metadataObjects")) {
      String type = object.path("type").asText();
      String name = object.path("fullName").asText();
      if (type.equalsIgnoreCase("column")) {
        taggedColumns.computeIfAbsent(name, key -> ConcurrentHashMap.newKeySet()).add(id.written());
      } else {
        // A topic or a model counts as a use too, under a name that no file can have.
        put(
            Names.object(type, name)
                .orElseGet(() -> ObjectId.container(ObjectName.of(type + " " + name))),
            id.kind() == ObjectKind.POLICY
                ? Member.of(Member.Kind.POLICY, id.written())
                : new TagUse(id.written(), "", ColumnPath.ROOT).member(),
            "");
      }
    }
  }

  /**
   * A tag goes on listing a column that has been renamed or dropped, so the column is asked too.
   */
  private void column(String name) {
    int dot = name.lastIndexOf('.');
    ObjectId table = Names.object("table", name.substring(0, dot)).orElseThrow();
    if (schemas.lacks(table.name())) {
      return;
    }
    client.find(metalake.then("objects", "column", name, "tags").with("details", "true")).stream()
        .flatMap(answer -> answer.path("tags").valueStream())
        .filter(tag -> !tag.path("inherited").asBoolean())
        .map(tag -> tag.path("name").asText())
        .filter(taggedColumns.getOrDefault(name, Set.of())::contains)
        .forEach(
            tag ->
                put(
                    table,
                    new TagUse(tag, "", ColumnPath.of(name.substring(dot + 1))).member(),
                    ""));
  }

  private void members(String kind) {
    for (JsonNode principal : details(kind + "s")) {
      Json.texts(principal.path("roles")).stream()
          .map(name -> ObjectId.named(ObjectKind.ROLE, name))
          .filter(facts::containsKey)
          .forEach(
              role ->
                  put(
                      role,
                      Member.of(Member.Kind.MEMBER, kind + ":" + principal.path("name").asText()),
                      ""));
    }
  }

  private void owner(ObjectId id) {
    client
        .find(metalake.then("owners", id.kind().word(), Names.fullName(id)))
        .map(answer -> answer.path("owner"))
        .filter(JsonNode::isObject)
        .ifPresent(
            owner ->
                put(
                    id,
                    Facts.OWNER,
                    owner.path("type").asText().toLowerCase(Locale.ROOT)
                        + ":"
                        + owner.path("name").asText()));
  }

  private void put(ObjectId id, Member member, String value) {
    facts.computeIfAbsent(id, key -> new ConcurrentHashMap<>()).put(member, value);
  }
}
