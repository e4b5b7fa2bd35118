package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The albums' faces that have signatures, at one moment, with all that was said about them.
 *
 * @param stamp identifies that moment
 * @param signatures a row for each of the faces
 * @param numbers the number of each person's group, by the person's id
 * @param named the ids of the people who have names
 */
public record AlbumSnapshot(
    long stamp,
    List<Entry> faces,
    Matrix signatures,
    Map<Integer, Integer> numbers,
    Set<Integer> named) {
  /**
   * A face to be grouped.
   *
   * @param photo the same for faces that were seen together: in a photo, or in a frame of a video
   * @param group the number of its present group, or 0
   * @param person the id of whom it is said to be, or 0
   * @param refused the ids of those whom it cannot be
   */
  public record Entry(
      long id, long photo, Face face, int group, int person, Set<Integer> refused) {}

  /** The faces to be grouped, which the ignored ones are not. */
  public static AlbumSnapshot of(Tables tables) {
    return take(
        tables.sql,
        "WHERE EXISTS (SELECT 1 FROM files WHERE photo = faces.photo AND place IS NOT NULL)"
            + " AND NOT "
            + Statements.HIDDEN);
  }

  /**
   * Compares these faces. A network with no model of strangers gets one from them and the gallery's
   * strangers.
   */
  public Likeness likeness(Tables tables) {
    Likeness usual = tables.recipe().likeness();
    return usual.knowsStrangers() || faces.isEmpty()
        ? usual
        : usual.fittedTo(() -> Cohort.among(signatures), tables.enrolments().strangers());
  }

  /** Every face that has a signature. */
  public static AlbumSnapshot ofAll(Tables tables) {
    return take(tables.sql, "");
  }

  private static AlbumSnapshot take(Sql sql, String condition) {
    Map<Long, Set<Integer>> denials =
        sets(sql, "SELECT face, person FROM statements WHERE kind = 'is not'");
    // If one person's face is not another person, the two are not the same, whichever is asked.
    Map<Long, Set<Integer>> apart =
        sets(
            sql,
            """
            WITH pairs (one, other) AS (
              SELECT said.person, denied.person FROM statements denied
              CROSS JOIN statements said ON said.face = denied.face AND said.kind = 'is'
              WHERE denied.kind = 'is not')
            SELECT one, other FROM pairs UNION SELECT other, one FROM pairs
            """);
    List<byte[]> vectors = new ArrayList<>();
    List<Entry> faces =
        sql.list(
            """
            SELECT faces.id, coalesce(-(photo << 32) - CAST(1000 * seconds AS INTEGER), photo),
              outline, coalesce(groups.number, placements.number), said.person,
              vector
            FROM signatures JOIN faces ON faces.id = signatures.face
            LEFT JOIN placements ON placements.face = faces.id
            LEFT JOIN statements said ON said.face = faces.id AND said.kind = 'is'
            LEFT JOIN groups ON groups.person = said.person
            %s ORDER BY signatures.face
            """
                .formatted(condition),
            row -> {
              vectors.add(row.getBytes(6));
              long id = row.getLong(1);
              int person = row.getInt(5);
              Set<Integer> refused =
                  person == 0
                      ? denials.getOrDefault(id, Set.of())
                      : apart.getOrDefault((long) person, Set.of());
              Face face = Blobs.face(row.getBytes(3));
              return new Entry(id, row.getLong(2), face, row.getInt(4), person, refused);
            });
    Map<Integer, Integer> numbers = new HashMap<>();
    sql.each(
        "SELECT person, number FROM groups WHERE person IS NOT NULL",
        row -> Map.entry(row.getInt(1), row.getInt(2)),
        pair -> numbers.put(pair.getKey(), pair.getValue()));
    List<Integer> named =
        sql.list("SELECT id FROM people WHERE name IS NOT NULL", r -> r.getInt(1));
    long stamp = sql.number("SELECT changes FROM gallery");
    return new AlbumSnapshot(stamp, faces, Blobs.matrix(vectors), numbers, Set.copyOf(named));
  }

  private static Map<Long, Set<Integer>> sets(Sql sql, String pairs) {
    Map<Long, Set<Integer>> sets = new HashMap<>();
    sql.each(
        pairs,
        row -> Map.entry(row.getLong(1), row.getInt(2)),
        pair -> sets.computeIfAbsent(pair.getKey(), key -> new HashSet<>()).add(pair.getValue()));
    return sets;
  }
}
