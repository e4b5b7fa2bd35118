package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.internal.threshold.Cohort;
import dev.facespace.internal.threshold.TemplateIndex;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The albums' faces that have signatures, at one moment, with all that was said about them.
 *
 * @param stamp identifies that moment
 * @param lastGrouped the faces up to this id were grouped with the signatures that they have now
 * @param likeness compares these faces
 * @param enrolled the templates of each enrolled person, by the person's id
 * @param labels whose each group is, by its number
 * @param named the ids of the people who have names
 */
public record AlbumSnapshot(
    long stamp,
    long lastGrouped,
    List<Entry> faces,
    Likeness likeness,
    Map<Integer, Matrix> enrolled,
    Map<Integer, Groups.Label> labels,
    Set<Integer> named) {
  /**
   * A face to be grouped.
   *
   * @param photo the same for faces that were seen together: in a photo, or in a frame of a video
   * @param template see {@link Impostors#templates}
   * @param group the number of its present group, or 0
   * @param person the id of whom it is said to be, or 0
   * @param refused the ids of those whom it cannot be
   */
  @SuppressWarnings("ArrayRecordComponent") // Shared without copying, and never compared.
  public record Entry(
      long id,
      long photo,
      Face face,
      float[] template,
      int group,
      int person,
      Set<Integer> refused) {}

  /** Signatures become templates so many at a time, so that no second copy of all is needed. */
  private static final int BATCH = 4096;

  /** A condition on a row of {@code faces}: it is to be grouped, which an ignored one is not. */
  private static final String SHOWN =
      "EXISTS (SELECT 1 FROM files WHERE photo = faces.photo AND place IS NOT NULL) AND NOT "
          + Statements.HIDDEN;

  /** The same among the ids in a JSON array. */
  private static final String CHOSEN =
      "signatures.face IN (SELECT value FROM json_each(?)) AND " + SHOWN;

  /** If one person's face is not another person, the two are not the same, whichever is asked. */
  static final String APART =
      """
      WITH pairs (one, other) AS (
        SELECT said.person, denied.person FROM statements denied
        CROSS JOIN statements said ON said.face = denied.face AND said.kind = 'is'
        WHERE denied.kind = 'is not')
      SELECT one, other FROM pairs UNION SELECT other, one FROM pairs
      """;

  /** Faces, and the likeness that made their templates. */
  private record Read(List<Entry> faces, Likeness likeness) {}

  /** The faces to be grouped. */
  public static AlbumSnapshot of(Tables tables) {
    return around(tables, read(tables, SHOWN));
  }

  /** Those of them that have these ids. */
  static AlbumSnapshot of(Tables tables, List<Long> ids) {
    return around(tables, read(tables, CHOSEN, ids.toString()));
  }

  static List<Entry> faces(Tables tables, List<Long> ids) {
    return read(tables, CHOSEN, ids.toString()).faces();
  }

  /** Every face that has a signature. */
  public static AlbumSnapshot ofAll(Tables tables) {
    return around(tables, read(tables, "1"));
  }

  public Groups.Label label(int group) {
    return labels.getOrDefault(group, Groups.Label.NOBODY);
  }

  /** The id of the person whose group this is, or 0. */
  public int owner(int group) {
    return label(group).owner();
  }

  public boolean hasName(int group) {
    return named.contains(owner(group));
  }

  /** Whether the user has neither ruled this person out for a face, nor given it a name. */
  public boolean mayBe(Entry face, int person) {
    return !face.refused().contains(person) && !named.contains(face.person());
  }

  /**
   * For each face, the share of strangers who would come as close to one of a person's enrolled
   * faces. It is 1 if the person has none.
   */
  public double[] strangerChances(List<Entry> some, int person) {
    Matrix own = enrolled.get(person);
    return own == null || some.isEmpty()
        ? some.stream().mapToDouble(face -> 1).toArray()
        : TemplateIndex.of(own, new int[own.rows()]).nearest(templates(some), 1).stream()
            .mapToDouble(near -> likeness.strangerChance(1 - near.get(0).distance(), own.rows()))
            .toArray();
  }

  public static Matrix templates(List<Entry> faces) {
    return Matrix.of(faces.stream().map(Entry::template).toArray(float[][]::new));
  }

  private static Read read(Tables tables, String condition, Object... values) {
    Sql sql = tables.sql;
    Map<Long, Set<Integer>> denials =
        sets(sql, "SELECT face, person FROM statements WHERE kind = 'is not'");
    Map<Long, Set<Integer>> apart = sets(sql, APART);
    List<byte[]> vectors = new ArrayList<>();
    List<Function<float[], Entry>> rows =
        sql.list(
            """
            SELECT faces.id, coalesce(-(photo << 32) - CAST(1000 * seconds AS INTEGER), photo),
              outline, coalesce(groups.number, placements.number), said.person,
              vector
            FROM signatures JOIN faces ON faces.id = signatures.face
            LEFT JOIN placements ON placements.face = faces.id
            LEFT JOIN statements said ON said.face = faces.id AND said.kind = 'is'
            LEFT JOIN groups ON groups.person = said.person
            WHERE %s ORDER BY signatures.face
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
              long photo = row.getLong(2);
              int group = row.getInt(4);
              return template -> new Entry(id, photo, face, template, group, person, refused);
            },
            values);
    Likeness likeness = likeness(tables, vectors);
    List<Entry> faces = new ArrayList<>();
    while (faces.size() < rows.size()) {
      List<byte[]> batch = vectors.subList(0, Math.min(BATCH, vectors.size()));
      Matrix templates = likeness.impostors().templates(Blobs.matrix(batch));
      batch.clear();
      for (int i = 0; i < templates.rows(); i++) {
        faces.add(rows.get(faces.size()).apply(templates.row(i)));
      }
    }
    return new Read(faces, likeness);
  }

  private static AlbumSnapshot around(Tables tables, Read read) {
    Sql sql = tables.sql;
    Likeness likeness = read.likeness();
    Map<Integer, Matrix> enrolled =
        sql.exists("SELECT 1 FROM signatures")
            ? tables.enrolments().signatures(likeness)
            : new HashMap<>();
    enrolled.replaceAll((person, signatures) -> likeness.impostors().templates(signatures));
    List<Integer> named =
        sql.list("SELECT id FROM people WHERE name IS NOT NULL", r -> r.getInt(1));
    return new AlbumSnapshot(
        tables.groups().stamp(),
        tables.groups().lastGrouped(),
        read.faces(),
        likeness,
        enrolled,
        tables.groups().labels(),
        Set.copyOf(named));
  }

  /** A network with no model of strangers gets one from these faces and the gallery's strangers. */
  private static Likeness likeness(Tables tables, List<byte[]> signatures) {
    Likeness usual = tables.recipe().likeness();
    return usual.knowsStrangers() || signatures.isEmpty()
        ? usual
        : usual.fittedTo(
            () -> Cohort.among(Blobs.matrix(signatures)), tables.enrolments().strangers());
  }

  static Map<Long, Set<Integer>> sets(Sql sql, String pairs) {
    Map<Long, Set<Integer>> sets = new HashMap<>();
    sql.each(
        pairs,
        row -> Map.entry(row.getLong(1), row.getInt(2)),
        pair -> sets.computeIfAbsent(pair.getKey(), key -> new HashSet<>()).add(pair.getValue()));
    return sets;
  }
}
