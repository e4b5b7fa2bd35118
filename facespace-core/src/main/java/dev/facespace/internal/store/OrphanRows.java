package dev.facespace.internal.store;

import java.util.List;

/**
 * Deletes what nothing refers to any more. A photo that lies in no album keeps only the faces that
 * the user has spoken of, without their signatures, in case it returns.
 */
final class OrphanRows {
  private final Sql sql;

  OrphanRows(Sql sql) {
    this.sql = sql;
  }

  /** Looks at a face that has lost a statement or its enrolment. The undo log must be empty. */
  void face(long face) {
    if (sql.exists("SELECT 1 FROM enrolments WHERE face = ?", face)) {
      return;
    }
    sql.run("DELETE FROM features WHERE face = ?", face);
    sql.run("DELETE FROM cutouts WHERE face = ?", face);
    long photo = sql.number("SELECT photo FROM faces WHERE id = ?", face);
    if (photo != 0) {
      photo(photo);
    } else {
      sql.run("DELETE FROM statements WHERE face = ?", face);
      sql.run("DELETE FROM faces WHERE id = ?", face);
    }
  }

  /** Looks at a photo that has lost a file. */
  void photo(long photo) {
    if (sql.exists("SELECT 1 FROM files WHERE photo = ? AND place IS NOT NULL", photo)) {
      sql.run("DELETE FROM files WHERE photo = ? AND place IS NULL", photo);
      return;
    }
    if (sql.exists("SELECT 1 FROM undo_files WHERE photo = ?", photo)) {
      return;
    }
    sql.run("DELETE FROM signatures WHERE face IN (SELECT id FROM faces WHERE photo = ?)", photo);
    List<Long> unneeded =
        sql.numbers(
            """
            SELECT id FROM faces WHERE photo = ?
              AND NOT EXISTS (SELECT 1 FROM statements WHERE face = faces.id)
              AND NOT EXISTS (SELECT 1 FROM undo_statements WHERE face = faces.id)
              AND NOT EXISTS (SELECT 1 FROM features WHERE face = faces.id)
            """,
            photo);
    for (long face : unneeded) {
      sql.run("DELETE FROM placements WHERE face = ?", face);
      sql.run("DELETE FROM tags WHERE face = ?", face);
      sql.run("DELETE FROM faces WHERE id = ?", face);
    }
    if (!sql.exists("SELECT 1 FROM faces WHERE photo = ?", photo)) {
      sql.run("DELETE FROM files WHERE photo = ?", photo);
      sql.run("DELETE FROM photos WHERE id = ?", photo);
    }
  }
}
