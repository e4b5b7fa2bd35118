package dev.facespace.internal.store;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * A cache of what grouping needs to know of each group and each face alone, so that a small change
 * to a large album reads the signatures of only the groups that it reaches.
 *
 * <p>Whatever changes a face's signature, files, statements, enrolment or group must {@link #touch}
 * it. Every face that grouping sees is then in a summary or has been touched, unless there are no
 * summaries at all.
 */
public final class Summaries {
  /**
   * Faces that the last grouping left together. Stored as big-endian numbers.
   *
   * @param photos the {@link AlbumSnapshot.Entry#photo} of each face
   * @param sum of their templates
   * @param trust the most that one of them has earned
   */
  @SuppressWarnings("ArrayRecordComponent") // Shared without copying, and never compared.
  public record Summary(long[] faces, long[] photos, float[] sum, double trust) {}

  private final Sql sql;

  Summaries(Sql sql) {
    this.sql = sql;
  }

  boolean exist() {
    return sql.exists("SELECT 1 FROM summaries");
  }

  /** Notes that the faces which a query gives have changed. */
  void touch(String faces, Object... values) {
    if (exist()) {
      sql.run("INSERT OR IGNORE INTO touched_faces " + faces, values);
    }
  }

  void touchPhoto(long photo) {
    touch("SELECT id FROM faces WHERE photo = ?", photo);
  }

  /** The next grouping then reads every face. */
  void clear() {
    sql.script("DELETE FROM summaries; DELETE FROM touched_faces");
  }

  /** Hands over each summary with the number of its group, or 0. */
  void each(BiConsumer<Summary, Integer> sink) {
    sql.each(
        "SELECT summary, number FROM summaries LEFT JOIN placements USING (face)",
        row -> Map.entry(decode(row.getBytes(1)), row.getInt(2)),
        one -> sink.accept(one.getKey(), one.getValue()));
  }

  /** Takes out the summaries of these faces, and adds others. No face is left touched. */
  void replace(Stream<Long> faces, List<Summary> summaries) {
    if (exist()) {
      faces.forEach(face -> sql.run("DELETE FROM summaries WHERE face = ?", face));
    }
    for (Summary summary : summaries) {
      sql.run(
          "INSERT OR REPLACE INTO summaries VALUES (?, ?)", summary.faces()[0], encode(summary));
    }
    sql.run("DELETE FROM touched_faces");
  }

  private static byte[] encode(Summary summary) {
    int size = summary.faces().length;
    ByteBuffer bytes =
        ByteBuffer.allocate(
            Integer.BYTES
                + Double.BYTES
                + 2 * size * Long.BYTES
                + summary.sum().length * Float.BYTES);
    bytes.putInt(size).putDouble(summary.trust());
    for (int i = 0; i < size; i++) {
      bytes.putLong(summary.faces()[i]).putLong(summary.photos()[i]);
    }
    bytes.asFloatBuffer().put(summary.sum());
    return bytes.array();
  }

  private static Summary decode(byte[] stored) {
    ByteBuffer bytes = ByteBuffer.wrap(stored);
    long[] faces = new long[bytes.getInt()];
    long[] photos = new long[faces.length];
    double trust = bytes.getDouble();
    for (int i = 0; i < faces.length; i++) {
      faces[i] = bytes.getLong();
      photos[i] = bytes.getLong();
    }
    float[] sum = new float[bytes.remaining() / Float.BYTES];
    bytes.asFloatBuffer().get(sum);
    return new Summary(faces, photos, sum, trust);
  }
}
