package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.linalg.Matrix;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** The faces' places in their photos, and their signatures. */
public record StoredFaces(Sql sql) {
  /** A stored face, in its photo's pixels. */
  record Stored(long id, Face face, boolean forgotten, OptionalDouble seconds) {}

  List<Stored> in(long photo) {
    return sql.list(
        "SELECT id, outline, " + Statements.FORGOTTEN + ", seconds FROM faces WHERE photo = ?",
        row ->
            new Stored(
                row.getLong(1), Blobs.face(row.getBytes(2)), row.getBoolean(3), seconds(row, 4)),
        photo);
  }

  /** Reads the time of a face's frame, which a photo's face lacks. */
  static OptionalDouble seconds(ResultSet row, int column) throws SQLException {
    return row.getObject(column) == null
        ? OptionalDouble.empty()
        : OptionalDouble.of(row.getDouble(column));
  }

  long add(long photo, Face face, OptionalDouble seconds) {
    long id =
        sql.number(
            "INSERT INTO faces VALUES (NULL, ?, ?, NULL) RETURNING id", photo, Blobs.outline(face));
    setSeconds(id, seconds);
    return id;
  }

  void setSeconds(long face, OptionalDouble seconds) {
    seconds.ifPresent(time -> sql.run("UPDATE faces SET seconds = ? WHERE id = ?", time, face));
  }

  /** Adds a face of which only a crop is known. */
  public long addWithoutPhoto() {
    return sql.number("INSERT INTO faces DEFAULT VALUES RETURNING id");
  }

  public boolean hasPhoto(long face) {
    return sql.exists("SELECT 1 FROM faces WHERE id = ? AND photo IS NOT NULL", face);
  }

  /** Whether an album holds the face's photo, or did so. */
  public boolean isFromAlbum(long face) {
    return sql.exists("SELECT 1 FROM faces JOIN files USING (photo) WHERE faces.id = ?", face);
  }

  void place(long face, long photo, Face outline) {
    sql.run(
        "UPDATE faces SET photo = ?, outline = ? WHERE id = ?",
        photo,
        Blobs.outline(outline),
        face);
  }

  public Optional<Matrix> signature(long face) {
    return sql.first(
        "SELECT vector FROM signatures WHERE face = ?",
        row -> Blobs.matrix(List.of(row.getBytes(1))),
        face);
  }

  /** Stores a signature, unless the face is forgotten or no longer there. */
  void setSignature(long face, Matrix signature) {
    sql.run(
        "INSERT OR REPLACE INTO signatures SELECT id, ? FROM faces WHERE id = ? AND NOT "
            + Statements.FORGOTTEN,
        signature.toBytes(),
        face);
  }
}
