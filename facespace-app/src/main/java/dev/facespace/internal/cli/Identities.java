package dev.facespace.internal.cli;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Identity;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Adds a gallery's ids and the caller's keys to results that have a name. */
record Identities(Map<String, Identity> byName) {
  /** For a model or a folder, which has neither. */
  static final Identities NONE = new Identities(Map.of());

  static Identities of(Gallery gallery) {
    return new Identities(
        gallery.identities().stream().collect(Collectors.toMap(Identity::name, person -> person)));
  }

  Json addTo(Json result, Optional<String> name) {
    name.map(byName::get).map(Answers::identity).ifPresent(result::putAll);
    return result;
  }

  /** These columns, and one for the key if anybody has one. */
  String columns(String usual) {
    boolean keyed = byName.values().stream().anyMatch(person -> person.key().isPresent());
    return keyed ? usual + " key" : usual;
  }

  /** For a line of text. */
  String keyOf(Optional<String> name) {
    return name.map(byName::get).flatMap(Identity::key).map(key -> "  key " + key).orElse("");
  }
}
