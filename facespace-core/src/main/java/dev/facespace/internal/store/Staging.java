package dev.facespace.internal.store;

import dev.facespace.image.Size;
import dev.facespace.internal.model.Origin;
import dev.facespace.internal.photo.Cutout;
import dev.facespace.internal.photo.PerceptualHash;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Appearance;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Gathers described faces in a connection's private tables, so that the slow reading of photos
 * needs neither the gallery's write lock nor memory for all of them.
 */
public record Staging(Sql sql) {
  /**
   * A face that waits to be enrolled.
   *
   * @param name empty for a stranger
   */
  public record Staged(String name, StoredSpecimen face, Enrolments.Provenance source) {}

  static void gather(Sql sql, Consumer<Staging> work) {
    sql.script(
        """
        PRAGMA temp.cache_size = -65536;
        CREATE TEMP TABLE staged (width, height, thumbnail, features, crop, digest, outline,
          cutout_outline, cutout, hash, photo_width, photo_height, name, source, place, view,
          face INTEGER UNIQUE);
        CREATE TEMP TABLE staged_signatures (face INTEGER PRIMARY KEY, vector);
        BEGIN;
        """);
    work.accept(new Staging(sql));
    sql.run("COMMIT");
  }

  public void add(Staged face) {
    Enrolments.Provenance source = face.source();
    sql.run(
        "UPDATE staged SET name = ?, source = ?, place = ?, view = ? WHERE rowid = ?",
        face.name(),
        source.name(),
        source.place(),
        source.view(),
        insert(face.face(), face.face().origin().map(Origin::cutout), Optional.empty()));
  }

  /** Keeps a stored face's features under another recipe, and any cutout that it has gained. */
  public void addFeatures(long face, StoredSpecimen described, Optional<Cutout> cutout) {
    insert(described, cutout, Optional.of(face));
  }

  private long insert(StoredSpecimen face, Optional<Cutout> cutout, Optional<Long> id) {
    Appearance appearance = face.appearance();
    Optional<Origin> origin = face.origin();
    return sql.number(
        "INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, '', '', NULL, '', ?)"
            + " RETURNING rowid",
        appearance.size().width(),
        appearance.size().height(),
        appearance.thumbnail().encode(),
        appearance.features().encode(),
        face.crop(),
        appearance.digest(),
        Blobs.outline(face.face()),
        cutout.map(one -> Blobs.outline(one.face())),
        cutout.map(Cutout::jpeg),
        origin.map(one -> one.hash().toBytes()),
        origin.map(one -> one.size().width()),
        origin.map(one -> one.size().height()),
        id);
  }

  /** Keeps an album face's signature under another recipe. */
  public void addSignature(long face, Matrix signature) {
    sql.run("INSERT OR REPLACE INTO staged_signatures VALUES (?, ?)", face, signature.toBytes());
  }

  public boolean hasFeatures(long face) {
    return sql.exists("SELECT 1 FROM staged WHERE face = ?", face);
  }

  /** Hands over what {@link #add} took, in that order. */
  public void each(Consumer<Staged> sink) {
    sql.each("SELECT * FROM staged ORDER BY rowid", Staging::staged, sink);
  }

  private static Staged staged(ResultSet row) throws SQLException {
    Optional<Origin> origin = Optional.empty();
    byte[] hash = row.getBytes("hash");
    if (hash != null) {
      Size size = new Size(row.getInt("photo_width"), row.getInt("photo_height"));
      Cutout cutout = Enrolments.cutout(row, row.findColumn("cutout_outline")).orElseThrow();
      origin = Optional.of(new Origin(PerceptualHash.fromBytes(hash), size, cutout));
    }
    return new Staged(
        row.getString("name"),
        new StoredSpecimen(
            Blobs.face(row.getBytes("outline")),
            row.getBytes("crop"),
            Enrolments.appearance(row),
            origin),
        new Enrolments.Provenance(
            row.getString("source"),
            Optional.ofNullable(row.getString("place")),
            row.getString("view")));
  }

  /** Puts the staged features and signatures in place of all that are stored. */
  void replaceFeatures() {
    sql.script(
        """
        UPDATE features SET (digest, width, height, thumbnail, features, crop) =
          (SELECT digest, width, height, thumbnail, features, crop FROM staged
           WHERE staged.face = features.face);
        INSERT OR REPLACE INTO cutouts SELECT face, cutout_outline, cutout FROM staged
          WHERE cutout IS NOT NULL AND face IN (SELECT face FROM features);
        DELETE FROM signatures;
        INSERT INTO signatures SELECT face, vector FROM staged_signatures
          JOIN faces ON faces.id = staged_signatures.face WHERE NOT %s;
        """
            .formatted(Statements.FORGOTTEN));
  }
}
