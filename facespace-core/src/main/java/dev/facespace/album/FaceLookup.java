package dev.facespace.album;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toSet;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.Hint;
import dev.facespace.internal.store.AlbumFaces;
import dev.facespace.internal.store.AlbumFaces.Row;
import dev.facespace.internal.store.Tables;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;

/** An album's faces within one transaction, the most typical first. A group of one is no group. */
final class FaceLookup {
  private final Tables tables;
  private final AlbumFaces stored;
  private final Path gallery;

  FaceLookup(Tables tables, Path gallery) {
    this.tables = tables;
    this.stored = tables.albumFaces();
    this.gallery = gallery;
  }

  static <T> T read(Gallery gallery, Function<FaceLookup, T> work) {
    return gallery.store().read(tables -> work.apply(new FaceLookup(tables, gallery.file())));
  }

  List<Sighting> all() {
    return from(stored.all());
  }

  List<Sighting> ignored() {
    return from(stored.ignored());
  }

  List<Sighting> of(int person) {
    return from(stored.of(person));
  }

  /** There is at least one. */
  List<Sighting> inGroup(int number) {
    return from(found(stored.inGroup(number), "group", number));
  }

  /** Each face in the first file that shows it. */
  List<Sighting> numbered(List<Long> faces) {
    if (faces.isEmpty()) {
      throw new IllegalArgumentException("No face was given, but one or more are needed.");
    }
    return from(faces.stream().distinct().map(face -> rows(face).get(0)).toList());
  }

  /** A face in each file that shows it. */
  List<Sighting> copies(long face) {
    return from(rows(face));
  }

  /** The number of a face's group, even if it is alone there; or 0. */
  int groupOf(long face) {
    return rows(face).get(0).group();
  }

  private List<Row> rows(long face) {
    return found(stored.numbered(face), "face", face);
  }

  private List<Row> found(List<Row> rows, String kind, long number) {
    if (rows.isEmpty()) {
      String message = "The album in %s has no %s %d. Check the number.";
      throw new NotFoundException(message.formatted(gallery, kind, number), Hint.SHOW_ALBUM);
    }
    return rows;
  }

  int person(String name) {
    Optional<Integer> person = tables.people().withFaces(name);
    String message = "%s has nobody named %s. Name a group first, or search by a photo.";
    return person.orElseThrow(() -> new NotFoundException(message.formatted(gallery, name)));
  }

  private List<Sighting> from(List<Row> rows) {
    Map<Integer, Set<Long>> ids =
        rows.stream().collect(groupingBy(Row::group, mapping(Row::id, toSet())));
    ids.entrySet().removeIf(group -> !hasSeveralFaces(group.getKey(), group.getValue()));
    return rows.stream()
        .map(
            row ->
                new Sighting(
                    row.id(),
                    row.file(),
                    row.face(),
                    ids.containsKey(row.group())
                        ? OptionalInt.of(row.group())
                        : OptionalInt.empty(),
                    row.name(),
                    row.confirmed(),
                    row.taken(),
                    row.seconds()))
        .toList();
  }

  private boolean hasSeveralFaces(int group, Set<Long> known) {
    return group != 0
        && (known.size() > 1
            || stored.inGroup(group).stream().anyMatch(row -> !known.contains(row.id())));
  }
}
