package dev.facespace.album;

import dev.facespace.gallery.Gallery;
import dev.facespace.gallery.NotFoundException;
import dev.facespace.gallery.Sighting;
import dev.facespace.internal.Hint;
import dev.facespace.internal.store.AlbumFaces;
import dev.facespace.internal.store.AlbumFaces.Row;
import dev.facespace.internal.store.Tables;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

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
    List<Row> rows = stored.inGroup(number);
    if (rows.isEmpty()) {
      throw new NotFoundException(
          "The album in %s has no group %d. Check the number.".formatted(gallery, number),
          Hint.SHOW_ALBUM);
    }
    return from(rows);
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
    List<Row> rows = stored.numbered(face);
    if (rows.isEmpty()) {
      throw new NotFoundException(
          "The album in %s has no face %d. Check the number.".formatted(gallery, face),
          Hint.SHOW_ALBUM);
    }
    return rows;
  }

  int person(String name) {
    return tables
        .people()
        .named(name)
        .filter(tables.people()::hasFaces)
        .orElseThrow(
            () ->
                new NotFoundException(
                    "%s has nobody named %s. Name a group first, or search by a photo."
                        .formatted(gallery, name)));
  }

  private List<Sighting> from(List<Row> rows) {
    Map<Integer, Boolean> several = new HashMap<>(Map.of(0, false));
    idsByGroup(rows)
        .forEach(
            (group, ids) ->
                several.computeIfAbsent(
                    group,
                    number ->
                        ids.size() > 1
                            || stored.inGroup(number).stream()
                                .anyMatch(r -> !ids.contains(r.id()))));
    return rows.stream()
        .map(
            row ->
                new Sighting(
                    row.id(),
                    row.file(),
                    row.face(),
                    several.getOrDefault(row.group(), false)
                        ? OptionalInt.of(row.group())
                        : OptionalInt.empty(),
                    row.name(),
                    row.confirmed(),
                    row.taken(),
                    row.seconds()))
        .toList();
  }

  private static Map<Integer, Set<Long>> idsByGroup(List<Row> rows) {
    return rows.stream()
        .collect(
            Collectors.groupingBy(Row::group, Collectors.mapping(Row::id, Collectors.toSet())));
  }
}
