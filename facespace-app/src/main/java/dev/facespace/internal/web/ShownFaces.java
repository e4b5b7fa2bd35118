package dev.facespace.internal.web;

import dev.facespace.gallery.NotFoundException;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.AlbumFiles.PhotoFile;
import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.internal.store.Enrolments;
import dev.facespace.internal.store.Tables;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * The faces that the app may show, by their ids, within one transaction: those in the album's
 * folder, and the enrolled ones.
 */
record ShownFaces(Tables tables, Optional<Path> folder) {
  Optional<Entry> inAlbum(long id) {
    return folder.flatMap(path -> tables.catalog().numbered(path, id));
  }

  /** Returns the id of a face that must lie in the album. */
  long requireInAlbum(long id) {
    return inAlbum(id).orElseThrow(() -> none(id)).id();
  }

  Optional<Enrolments.Entry> enrolled(long id) {
    return tables.enrolments().ofFace(id).filter(face -> !face.member().name().isEmpty());
  }

  List<Entry> ofPerson(int person) {
    return folder.map(path -> tables.catalog().of(path, person)).orElse(List.of());
  }

  /** There is at least one. */
  List<Entry> inGroup(int number) {
    return folder
        .map(path -> tables.catalog().inGroup(path, number))
        .filter(faces -> !faces.isEmpty())
        .orElseThrow(() -> new NotFoundException("There is no group " + number + "."));
  }

  /** An album's face and the others in its picture. */
  List<Entry> seenWith(long id) {
    return folder.map(path -> tables.catalog().seenWith(path, id)).orElse(List.of());
  }

  boolean knows(String name) {
    return tables.people().withFaces(name).isPresent();
  }

  int person(String name) {
    String message = "Nobody is named " + name + ".";
    return tables.people().withFaces(name).orElseThrow(() -> new NotFoundException(message));
  }

  boolean isThere(long id) {
    return file(id).filter(PhotoFile::seemsUnchanged).isPresent();
  }

  /** The file of an album's face: of several copies, one that is still as it was read. */
  Optional<PhotoFile> file(long id) {
    return tables.files().showing(id).stream()
        .filter(copy -> folder.filter(copy.file()::startsWith).isPresent())
        .min(Comparator.comparing(copy -> !copy.seemsUnchanged()));
  }

  static NotFoundException none(long id) {
    return new NotFoundException("There is no face " + id + ".");
  }

  Json describe(long id) {
    return inAlbum(id)
        .map(this::describe)
        .or(() -> enrolled(id).map(ShownFaces::describe))
        .orElseThrow(() -> none(id));
  }

  Json describe(Entry face) {
    Optional<PhotoFile> file = file(face.id());
    return Json.object()
        .put("id", face.id())
        .put("name", face.name())
        .put("group", face.group() == 0 ? null : face.group())
        .put("confirmed", face.confirmed())
        .put("ignored", face.ignored())
        .put("inAlbum", true)
        .put("file", file.map(one -> one.file().toString()).orElse(""))
        .put("missing", file.filter(PhotoFile::seemsUnchanged).isEmpty())
        .put("taken", face.taken())
        .put("seconds", face.seconds());
  }

  /** An enrolled face whose photo is not in the album. */
  static Json describe(Enrolments.Entry face) {
    return Json.object()
        .put("id", face.face())
        .put("name", face.member().name())
        .put("group", null)
        .put("confirmed", true)
        .put("ignored", false)
        .put("inAlbum", false)
        .put("file", face.member().source())
        .put("missing", false)
        .put("taken", null)
        .put("seconds", null);
  }
}
