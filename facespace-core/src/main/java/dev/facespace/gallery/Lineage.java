package dev.facespace.gallery;

import dev.facespace.image.Box;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Hands corrections down to the faces of a photo that has just been read: from the version that it
 * replaces, and from any copy of it, present or gone. It serves one photo within a write.
 */
final class Lineage {
  /** In the same pixels, boxes that overlap this much are one face. */
  private static final double SAME_BOX = 0.5;

  /** A photo whose tags were edited keeps its boxes; another photo hardly ever matches so well. */
  private static final double UNMOVED_BOX = 0.97;

  /** One face, cropped, turned or saved again, is closer to itself than this share of strangers. */
  private static final double SAME_FACE_CHANCE = 1e-5;

  /**
   * An earlier sighting.
   *
   * @param copy whether its photo has the same contents
   * @param superseded whether its photo has gone or is being replaced
   */
  private record Ancestor(
      long id,
      Box box,
      Optional<Matrix> signature,
      boolean forgotten,
      boolean copy,
      boolean superseded) {
    /** How sure it is that this is the same face, from 0 (it is not) to 1. */
    double sameness(Box other, Matrix otherSignature, Likeness likeness) {
      if (copy || signature.isEmpty()) {
        double overlap = box.overlap(other);
        return overlap >= (copy ? SAME_BOX : UNMOVED_BOX) ? overlap : 0;
      }
      double similarity = signature.orElseThrow().timesTransposed(otherSignature).get(0, 0);
      return likeness.strangerChance(similarity, 1) <= SAME_FACE_CHANCE ? similarity : 0;
    }
  }

  private final Sql sql;
  private final List<Ancestor> ancestors;
  private final List<Ancestor> used = new ArrayList<>();

  Lineage(Sql sql, long replaced, String digest) {
    this.sql = sql;
    this.ancestors =
        sql.list(
            """
            SELECT sightings.id, outline, vector, forgotten, digest = ?2, photo = ?1 OR place IS NULL
            FROM photos JOIN sightings ON photo = photos.id LEFT JOIN signatures ON face = sightings.id
            WHERE photos.id = ?1 OR digest = ?2 ORDER BY forgotten DESC, photo = ?1 DESC, pinned DESC
            """,
            row ->
                new Ancestor(
                    row.getLong(1),
                    AlbumTables.box(row.getBytes(2)),
                    Optional.ofNullable(row.getBytes(3)).map(v -> AlbumTables.matrix(List.of(v))),
                    row.getBoolean(4),
                    row.getBoolean(5),
                    row.getBoolean(6)),
            replaced,
            digest);
  }

  /** Gives a new sighting its ancestor's corrections, and tells whether it is to be forgotten. */
  boolean handDown(long face, Box box, Matrix signature, Likeness likeness) {
    Optional<Ancestor> found =
        ancestors.stream()
            .filter(ancestor -> !used.contains(ancestor))
            .max(Comparator.comparingDouble(one -> one.sameness(box, signature, likeness)))
            .filter(ancestor -> ancestor.sameness(box, signature, likeness) > 0);
    if (found.isEmpty()) {
      return false;
    }
    Ancestor ancestor = found.orElseThrow();
    used.add(ancestor);
    sql.run(
        "UPDATE sightings SET (person, pinned, fit, forgotten, enrolled) = (SELECT person, pinned,"
            + " fit, forgotten, enrolled FROM sightings WHERE id = ?) WHERE id = ?",
        ancestor.id(),
        face);
    sql.run(
        "INSERT INTO refusals SELECT ?, person FROM refusals WHERE face = ?", face, ancestor.id());
    if (ancestor.forgotten()) {
      AlbumTables.strip(sql, face);
    }
    return ancestor.forgotten();
  }

  /** Deletes the sightings whose corrections have moved on. */
  void dropSuperseded() {
    used.stream()
        .filter(Ancestor::superseded)
        .forEach(ancestor -> sql.run("DELETE FROM sightings WHERE id = ?", ancestor.id()));
  }
}
