package dev.facespace.gallery;

import dev.facespace.recipe.Appearance;
import dev.facespace.recipe.Specimen;

/**
 * Gathers new faces in a connection's private table, so that the slow reading of photos needs
 * neither the gallery's write lock nor memory for all of them.
 */
final class Staging {
  private static final int JPEG_QUALITY = 92;

  private final Sql sql;
  private int count;

  Staging(Sql sql) {
    this.sql = sql;
    sql.pragma("PRAGMA temp.cache_size = -65536");
    sql.run(
        "CREATE TEMP TABLE staged (name, digest, source, view, width, height, thumbnail, features,"
            + " crop, UNIQUE (name, digest))");
    sql.run("BEGIN");
  }

  void add(String name, Specimen specimen, String source, String view) {
    Appearance face = specimen.appearance();
    count++;
    sql.run(
        "INSERT OR IGNORE INTO staged VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
        name,
        face.digest(),
        source,
        view,
        face.size().width(),
        face.size().height(),
        face.thumbnail().encode(),
        face.features().encode(),
        specimen.crop().toJpeg(JPEG_QUALITY));
  }

  /** Ends the gathering. */
  void finish() {
    sql.run("COMMIT");
  }

  /** Copies the faces that are new into the gallery, within the caller's transaction. */
  Enrolled moveIn() {
    long last = sql.number("SELECT max(id) FROM faces");
    int added =
        sql.run(
            "INSERT INTO faces (name, digest, source, view) SELECT name, digest, source, view"
                + " FROM staged s WHERE NOT EXISTS"
                + " (SELECT 1 FROM faces f WHERE f.name = s.name AND f.digest = s.digest)"
                + " ORDER BY s.rowid");
    sql.run(
        "INSERT INTO appearances SELECT id, width, height, thumbnail, features, crop"
            + " FROM faces CROSS JOIN staged USING (name, digest) WHERE id > ?",
        last);
    return new Enrolled(added, count - added);
  }
}
