package dev.facespace.internal.web;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.facespace.album.Group;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.output.Json;
import dev.facespace.internal.store.Catalog;
import dev.facespace.internal.store.Catalog.Entry;
import dev.facespace.internal.store.Catalog.Owned;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The people, and the album's faces by whose they are, at one moment. Immutable. */
final class Directory {
  /** The most typical face may be a blurred one, so the largest of the first few is the cover. */
  private static final int COVER_CHOICES = 5;

  private static final Path UNREAD = Path.of("");

  private final Catalog.Stamp stamp;
  private final List<Entry> faces;
  private final Map<Integer, Long> groupSizes;
  private final Json summary;

  Directory(Catalog catalog, Optional<Path> folder) {
    this.stamp = catalog.stamp();
    this.faces = folder.map(catalog::all).orElse(List.of());
    this.groupSizes = faces.stream().collect(groupingBy(Entry::group, counting()));
    List<Entry> visible = visible();
    this.summary =
        Json.object()
            .put("faces", visible.size())
            .put("photos", visible.stream().map(Entry::photo).distinct().count())
            .put("people", people(catalog.people().keySet(), catalog.enrolled()))
            .put("groups", unnamedGroups());
  }

  Catalog.Stamp stamp() {
    return stamp;
  }

  Json toJson() {
    return summary;
  }

  List<Entry> visible() {
    return select(face -> !face.ignored());
  }

  List<Entry> ignored() {
    return select(Entry::ignored);
  }

  /** The faces with neither a name nor a group. */
  List<Entry> alone() {
    return select(face -> !face.ignored() && face.name().isEmpty() && !isGrouped(face));
  }

  private List<Entry> select(Predicate<Entry> test) {
    return faces.stream().filter(test).toList();
  }

  private boolean isGrouped(Entry face) {
    return face.group() != 0 && groupSizes.getOrDefault(face.group(), 0L) > 1;
  }

  /** An enrolled face makes the best cover, since the gallery holds its pixels. */
  private List<Json> people(Set<String> names, List<Owned> enrolled) {
    Stream<Owned> inAlbum =
        faces.stream().flatMap(face -> face.name().map(n -> new Owned(n, face.id())).stream());
    Map<String, List<Owned>> byName =
        Stream.concat(enrolled.stream(), inAlbum).collect(groupingBy(Owned::name));
    return names.stream()
        .map(
            name -> {
              List<Owned> own = byName.getOrDefault(name, List.of());
              return Json.object()
                  .put("name", name)
                  .put("faces", own.stream().map(Owned::id).collect(Collectors.toSet()).size())
                  .put("cover", own.stream().findFirst().map(Owned::id));
            })
        .toList();
  }

  private List<Json> unnamedGroups() {
    List<Sighting> typicalFirst =
        faces.stream()
            .filter(face -> face.name().isEmpty() && isGrouped(face))
            .sorted(Comparator.comparingDouble(face -> -face.fit()))
            .map(Directory::withoutFile)
            .toList();
    return Group.of(typicalFirst).stream()
        .map(group -> summary(group).put("junk", group.isJunk()))
        .toList();
  }

  /** Groups are ranked by their faces alone. */
  private static Sighting withoutFile(Entry face) {
    return new Sighting(
        face.id(),
        UNREAD,
        face.face(),
        OptionalInt.of(face.group()),
        face.name(),
        face.confirmed(),
        face.taken(),
        face.seconds());
  }

  static Json summary(Group group) {
    Sighting cover =
        group.faces().stream()
            .limit(COVER_CHOICES)
            .max(Comparator.comparingDouble(one -> one.face().box().area()))
            .orElseThrow();
    return Json.object()
        .put("group", group.number())
        .put("name", group.name())
        .put("faces", group.faces().size())
        .put("cover", cover.id());
  }
}
