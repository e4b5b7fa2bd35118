package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Lists faces for browsing, each once and by its id. It reads no path, landmark or feature, so a
 * whole album takes a fraction of the time of {@link AlbumFaces}.
 */
public record Catalog(Sql sql) {
  /**
   * Numbers that tell when something shown is out of date.
   *
   * @param changes changes with any face, file or statement
   * @param grouped changes with each grouping
   * @param enrolled changes with the enrolled faces and their names
   */
  public record Stamp(long changes, long grouped, long enrolled) {}

  /**
   * An album's face.
   *
   * @param face its box and confidence
   * @param group its group's number, even if it is the only face there; or 0
   * @param fit its mean similarity to that group
   */
  public record Entry(
      long id,
      long photo,
      Face face,
      int group,
      double fit,
      Optional<String> name,
      boolean confirmed,
      boolean ignored,
      Optional<LocalDateTime> taken,
      OptionalDouble seconds) {}

  /** A face that is somebody's. */
  public record Owned(String name, long id) {}

  /**
   * A condition on a row of {@code files}. A step of a path may be masked, so the folder counts.
   */
  private static final String IN_FOLDER =
      "path IS NOT NULL AND (folder = ?2 OR substr(path, 1, length(?3)) = ?3)";

  private static final String COLUMNS =
      """
      face, photo, substr(outline, 1, %d), transform, seen.number, fit,
        coalesce(own.name, owner.name), said IS NOT NULL, hidden, taken, seconds
      """
          .formatted(Blobs.BOX_BYTES + Double.BYTES);

  public Stamp stamp() {
    return sql.first(
            "SELECT changes, grouped, revision FROM gallery",
            row -> new Stamp(row.getLong(1), row.getLong(2), row.getLong(3)))
        .orElseThrow();
  }

  /** The ids of the people who have a name and a face, by their names. */
  public Map<String, Integer> people() {
    Map<String, Integer> people = new LinkedHashMap<>();
    new People(sql).identities().forEach(person -> people.put(person.name(), (int) person.id()));
    return people;
  }

  /** The enrolled faces, in the order of their enrolment. */
  public List<Owned> enrolled() {
    return sql.list(
        """
        SELECT name, enrolments.face FROM enrolments
        CROSS JOIN statements ON statements.face = enrolments.face AND kind = 'is'
        CROSS JOIN people ON people.id = person ORDER BY enrolments.id
        """,
        row -> new Owned(row.getString(1), row.getLong(2)));
  }

  /** Every face in a folder, the ignored ones too. */
  public List<Entry> all(Path folder) {
    return select(folder, "1", "1", 0);
  }

  /** The faces that bear a person's name. */
  public List<Entry> of(Path folder, int person) {
    return select(folder, AlbumFaces.NEAR_PERSON, AlbumFaces.OF_PERSON, person);
  }

  public List<Entry> inGroup(Path folder, int number) {
    return select(folder, AlbumFaces.NEAR_GROUP, "seen.number = ?1", number);
  }

  public Optional<Entry> numbered(Path folder, long face) {
    return select(folder, "faces.id = ?1", "1", face).stream().findFirst();
  }

  /** A face and the others in its photo, or in its frame of a video. */
  public List<Entry> seenWith(Path folder, long face) {
    String together =
        "photo = (SELECT photo FROM faces WHERE id = ?1)"
            + " AND seconds IS (SELECT seconds FROM faces WHERE id = ?1)";
    return select(folder, together, "1", face);
  }

  private List<Entry> select(Path folder, String candidates, String condition, long value) {
    Map<Long, Entry> faces = new LinkedHashMap<>();
    sql.each(
        AlbumFaces.query(COLUMNS, candidates, IN_FOLDER + " AND " + condition),
        row ->
            new Entry(
                row.getLong(1),
                row.getLong(2),
                Blobs.face(row.getBytes(3), row.getBytes(4)),
                row.getInt(5),
                row.getDouble(6),
                Optional.ofNullable(row.getString(7)),
                row.getBoolean(8),
                row.getBoolean(9),
                AlbumFaces.taken(row, 10),
                StoredFaces.seconds(row, 11)),
        face -> faces.putIfAbsent(face.id(), face),
        value,
        StoredPaths.place(folder),
        StoredPaths.write(folder).replaceFirst("/?$", "/"));
    return List.copyOf(faces.values());
  }
}
