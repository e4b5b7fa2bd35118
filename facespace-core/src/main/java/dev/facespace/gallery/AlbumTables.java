package dev.facespace.gallery;

import dev.facespace.detect.Face;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.linalg.Matrix;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** The tables of the album index, which a gallery's file gains when it first indexes a photo. */
final class AlbumTables {
  private static final String TABLES =
      """
      CREATE TABLE grouping (        -- one row
        revision INTEGER NOT NULL,   -- random; changes with every change to sightings
        grouped TEXT NOT NULL        -- this and the gallery's revision when last grouped
      );
      CREATE TABLE folders (
        path TEXT PRIMARY KEY        -- a file URI
      );
      CREATE TABLE photos (
        id INTEGER PRIMARY KEY,
        place TEXT UNIQUE,           -- a digest of its path; null once the photo has gone
        folder TEXT NOT NULL,        -- the same of the album in which it was last seen
        path TEXT,                   -- a file URI, kept only while a face needs it
        size INTEGER NOT NULL,
        stamp INTEGER NOT NULL,      -- changes with the file's time or identity
        digest TEXT NOT NULL,        -- SHA-256 of the file
        min_face INTEGER NOT NULL    -- the smallest face that was looked for; 0 is the default
      );
      CREATE TABLE persons (         -- a group of faces
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        name TEXT NOT NULL,          -- may be empty
        given INTEGER NOT NULL       -- 1 if the name is the user's word, 0 if it was recognised
      );
      CREATE TABLE sightings (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        photo INTEGER NOT NULL REFERENCES photos ON DELETE CASCADE,
        outline BLOB NOT NULL,       -- big-endian float64: the box, the confidence, the landmarks
        live INTEGER NOT NULL,       -- 0 if only its box and the user's corrections are left
        person INTEGER REFERENCES persons ON DELETE SET NULL,
        pinned INTEGER NOT NULL,     -- 1 if the user has put it in its group
        fit REAL NOT NULL,           -- its mean similarity to its group
        forgotten INTEGER NOT NULL,  -- 1 if it must never be read again
        enrolled INTEGER REFERENCES faces ON DELETE SET NULL
      );
      CREATE TABLE signatures (      -- a row for each live sighting
        face INTEGER PRIMARY KEY REFERENCES sightings ON DELETE CASCADE,
        vector BLOB NOT NULL         -- little-endian float32
      );
      CREATE TABLE refusals (        -- "not this person"
        face INTEGER NOT NULL REFERENCES sightings ON DELETE CASCADE,
        person INTEGER NOT NULL REFERENCES persons ON DELETE CASCADE,
        PRIMARY KEY (face, person)
      );
      CREATE INDEX photos_by_digest ON photos (digest);
      CREATE INDEX sightings_by_photo ON sightings (photo);
      CREATE INDEX sightings_by_person ON sightings (person);
      CREATE INDEX sightings_by_enrolled ON sightings (enrolled);
      CREATE INDEX refusals_by_person ON refusals (person);
      INSERT INTO grouping VALUES (random(), '');
      """;

  /** A condition on a row of {@code photos}. */
  static final String SHOWS_FACES =
      "EXISTS (SELECT 1 FROM sightings WHERE photo = photos.id AND live)";

  private AlbumTables() {}

  static boolean exist(Sql sql) {
    return sql.number("SELECT count(*) FROM sqlite_schema WHERE name = 'grouping'") > 0;
  }

  /** Reads the index, or answers {@code otherwise} if the file has none. */
  static <T> T read(Database database, T otherwise, Function<Sql, T> work) {
    return database.read(sql -> exist(sql) ? work.apply(sql) : otherwise);
  }

  /** Changes the index in one transaction, after which the groups are out of date. */
  static void change(Database database, Consumer<Sql> work) {
    changeAndGet(
        database,
        sql -> {
          work.accept(sql);
          return sql;
        });
  }

  static <T> T changeAndGet(Database database, Function<Sql, T> work) {
    return database.write(
        sql -> {
          if (!exist(sql)) {
            Arrays.stream(TABLES.split("(?<=\\));\n")).forEach(sql::run);
          }
          sql.run("UPDATE grouping SET revision = random()");
          return work.apply(sql);
        });
  }

  /** Leaves nothing of what a face looks like but its box, which is the first 32 bytes. */
  static void strip(Sql sql, long face) {
    sql.run("DELETE FROM signatures WHERE face = ?", face);
    sql.run(
        "UPDATE sightings SET live = 0, outline = substr(outline, 1, 32), fit = 0 WHERE id = ?",
        face);
  }

  static byte[] outline(Face face) {
    Box box = face.box();
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * (5 + 2 * face.landmarks().size()));
    bytes.putDouble(box.x()).putDouble(box.y()).putDouble(box.width()).putDouble(box.height());
    bytes.putDouble(face.confidence());
    face.landmarks().forEach(point -> bytes.putDouble(point.x()).putDouble(point.y()));
    return bytes.array();
  }

  static Box box(byte[] outline) {
    DoubleBuffer values = ByteBuffer.wrap(outline).asDoubleBuffer();
    return new Box(values.get(), values.get(), values.get(), values.get());
  }

  static Face face(byte[] outline) {
    DoubleBuffer values = ByteBuffer.wrap(outline).asDoubleBuffer().position(4);
    double confidence = values.get();
    List<Point> landmarks = new ArrayList<>();
    while (values.hasRemaining()) {
      landmarks.add(new Point(values.get(), values.get()));
    }
    return new Face(box(outline), confidence, landmarks);
  }

  /** Stored signatures as the rows of a matrix. */
  static Matrix matrix(List<byte[]> vectors) {
    int length = vectors.isEmpty() ? 0 : vectors.get(0).length;
    ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(vectors.size(), length));
    vectors.forEach(all::put);
    return Matrix.fromBytes(vectors.size(), length / Float.BYTES, all.flip());
  }
}
