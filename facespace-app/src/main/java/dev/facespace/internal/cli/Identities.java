package dev.facespace.internal.cli;

import dev.facespace.gallery.Gallery;
import dev.facespace.internal.output.Answers;
import dev.facespace.internal.output.Json;
import dev.facespace.recipe.Identity;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Adds a gallery's ids and the caller's keys to results that have a name. */
record Identities(Function<String, Optional<Identity>> byName, boolean anyKey) {
  /** For a model or a folder, which has neither. */
  static final Identities NONE = new Identities(name -> Optional.empty(), false);

  /** Reads everybody at once. */
  static Identities of(Gallery gallery) {
    Map<String, Identity> all =
        gallery.identities().stream().collect(Collectors.toMap(Identity::name, person -> person));
    return new Identities(name -> Optional.ofNullable(all.get(name)), anyKey(gallery));
  }

  /** Reads each person when they are first named, for as long as the gallery is open. */
  static Identities onDemand(Gallery gallery) {
    Map<String, Optional<Identity>> named = new HashMap<>();
    return new Identities(name -> named.computeIfAbsent(name, gallery::identity), anyKey(gallery));
  }

  private static boolean anyKey(Gallery gallery) {
    return gallery.store().read(tables -> tables.people().anyHasKey());
  }

  Json addTo(Json result, Optional<String> name) {
    name.flatMap(byName).map(Answers::identity).ifPresent(result::putAll);
    return result;
  }

  /** These columns, and one for the key if anybody has one. */
  String columns(String usual) {
    return anyKey ? usual + " key" : usual;
  }

  /** For a line of text. */
  String keyOf(Optional<String> name) {
    return name.flatMap(byName).flatMap(Identity::key).map(key -> "  key " + key).orElse("");
  }
}
