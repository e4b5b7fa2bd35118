package dev.facespace.gallery;

import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Recipe;
import java.net.URI;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The faces seen in albums' photos, which are kept in the gallery's file. This is the storage under
 * {@code dev.facespace.album.Album}, which is the class to use. Thread-safe.
 */
public final class Sightings {
  private static final String PRESENT =
      """
      SELECT sightings.id, path, outline, pinned, coalesce(name, ''),
        iif(EXISTS (SELECT 1 FROM sightings other WHERE other.person = sightings.person
          AND other.id <> sightings.id AND other.live), person, 0)
      FROM sightings JOIN photos ON photos.id = photo LEFT JOIN persons ON persons.id = person
      WHERE path IS NOT NULL AND live
      """;

  private static final String TYPICAL_FIRST = " ORDER BY fit DESC, sightings.id";

  private final Database database;

  Sightings(Database database) {
    this.database = database;
  }

  public Photos photos() {
    return new Photos(database);
  }

  public Groupings groupings() {
    return new Groupings(database);
  }

  public Corrections corrections() {
    return new Corrections(database);
  }

  /** Every face, the most typical of their groups first. */
  public List<Sighting> all() {
    return select("");
  }

  /** One group's faces, the most typical first. */
  public List<Sighting> inGroup(int group) {
    return select("AND person = ?", group);
  }

  /** The faces that carry a name, the most typical first. */
  public List<Sighting> named(String name) {
    return select("AND person IN (SELECT id FROM persons WHERE name = ?)", name);
  }

  /** One face, by its number. */
  public Sighting get(long face) {
    return select("AND sightings.id = ?", face).stream()
        .findFirst()
        .orElseThrow(() -> noFace(database, face));
  }

  /** The faces' signatures, a row each. */
  public Matrix signatures(List<Long> faces) {
    String query = "SELECT vector FROM signatures WHERE face = ?";
    return database.read(
        sql ->
            AlbumTables.matrix(
                faces.stream()
                    .map(
                        face ->
                            sql.first(query, row -> row.getBytes(1), face)
                                .orElseThrow(() -> noFace(database, face)))
                    .toList()));
  }

  private List<Sighting> select(String condition, Object... values) {
    return AlbumTables.read(
        database,
        List.of(),
        sql -> sql.list(PRESENT + condition + TYPICAL_FIRST, Sightings::sighting, values));
  }

  private static Sighting sighting(ResultSet row) throws SQLException {
    int group = row.getInt(6);
    return new Sighting(
        row.getLong(1),
        Path.of(URI.create(row.getString(2))),
        AlbumTables.face(row.getBytes(3)),
        group == 0 ? OptionalInt.empty() : OptionalInt.of(group),
        Optional.of(row.getString(5)).filter(name -> !name.isEmpty()),
        row.getBoolean(4));
  }

  static NotFoundException noFace(Database database, long face) {
    return new NotFoundException(
        "The album in %s has no face %d. 'album show' lists the numbers."
            .formatted(database.file(), face));
  }

  /** Within {@link Gallery#forget}, before the person's enrolled faces are deleted. */
  static void forget(Rows rows, Recipe recipe, String name) {
    if (AlbumTables.exist(rows.sql)) {
      new Forgetting(rows, recipe.likeness(), name).run();
    }
  }

  /** Within a rename or a merge. */
  static void relabel(Rows rows, String name, String newName) {
    if (AlbumTables.exist(rows.sql)) {
      Corrections.relabel(rows.sql, name, newName);
    }
  }

  /** Whether a change of recipe would lose anything. */
  static boolean isEmpty(Rows rows) {
    return !AlbumTables.exist(rows.sql) || rows.sql.number("SELECT count(*) FROM photos") == 0;
  }
}
