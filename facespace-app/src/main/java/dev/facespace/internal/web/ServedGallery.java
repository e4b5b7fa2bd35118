package dev.facespace.internal.web;

import dev.facespace.album.Album;
import dev.facespace.gallery.Gallery;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.Catalog;
import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.recipe.Model;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What is served: a gallery, and of its album the one folder that the server was started with.
 * Thread-safe.
 */
final class ServedGallery {
  private final Gallery gallery;
  private final Optional<Path> given;
  private @Nullable Directory directory;

  ServedGallery(Gallery gallery, Optional<Path> folder) {
    this.gallery = gallery;
    this.given = folder;
  }

  Gallery gallery() {
    return gallery;
  }

  Album album() {
    return Album.in(gallery);
  }

  /** The album's real path, which changes if a link in it does. */
  Optional<Path> folder() {
    return given.map(Album::asFarAsItExists);
  }

  Path requiredFolder() {
    return folder()
        .orElseThrow(
            () -> new Problem(404, "There is no album. Start the server with --album FOLDER."));
  }

  <T> T read(Function<ShownFaces, T> work) {
    return gallery.store().read(tables -> work.apply(new ShownFaces(tables, folder())));
  }

  /** The ids of a group's faces. There is at least one. */
  List<Long> facesOf(int group) {
    return read(shown -> shown.inGroup(group)).stream().map(Entry::id).toList();
  }

  /** The gallery's model, which it lacks while it holds nobody. */
  Optional<Model> model() {
    return Optional.of(gallery.modelOrEmpty()).filter(model -> !model.members().isEmpty());
  }

  /** Somebody new needs an enrolled face, and so one of these faces' photos must still be there. */
  void requireEnrollable(List<Long> faces, String name) {
    Optional<PhotoFile> gone =
        read(
            shown ->
                shown.knows(name) || faces.stream().anyMatch(shown::isThere)
                    ? Optional.empty()
                    : faces.stream().findFirst().flatMap(shown::file));
    if (gone.isPresent()) {
      throw Problem.gone(gone.get().file());
    }
  }

  Catalog.Stamp stamp() {
    return gallery.store().read(tables -> tables.catalog().stamp());
  }

  /** All the faces, which are read again only after a change. */
  synchronized Directory directory() {
    Directory known = directory;
    if (known == null || !known.stamp().equals(stamp())) {
      known = gallery.store().read(tables -> new Directory(tables.catalog(), folder()));
      directory = known;
    }
    return known;
  }
}
