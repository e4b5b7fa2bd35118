package dev.facespace.internal.store;

import dev.facespace.detect.Face;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import dev.facespace.linalg.Matrix;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** The stored forms of outlines and transforms, as big-endian float64, and of signatures. */
final class Blobs {
  /** An outline may end after its box. */
  static final int BOX_BYTES = 4 * Double.BYTES;

  private Blobs() {}

  /** The box, the confidence, and then each landmark. */
  static byte[] outline(Face face) {
    Box box = face.box();
    return bytes(
        DoubleStream.concat(
                DoubleStream.of(box.x(), box.y(), box.width(), box.height(), face.confidence()),
                face.landmarks().stream().flatMapToDouble(at -> DoubleStream.of(at.x(), at.y())))
            .toArray());
  }

  static Face face(byte[] outline) {
    DoubleBuffer values = ByteBuffer.wrap(outline).asDoubleBuffer();
    Box box = new Box(values.get(), values.get(), values.get(), values.get());
    double confidence = values.hasRemaining() ? values.get() : 0;
    List<Point> landmarks = new ArrayList<>();
    while (values.hasRemaining()) {
      landmarks.add(new Point(values.get(), values.get()));
    }
    return new Face(box, confidence, landmarks);
  }

  /** A face in the pixels of a file that has this transform. */
  static Face face(byte[] outline, byte @Nullable [] transform) {
    return transform == null ? face(outline) : face(outline).moved(affine(transform));
  }

  static Affine affine(byte @Nullable [] transform) {
    if (transform == null) {
      return Affine.IDENTITY;
    }
    DoubleBuffer m = ByteBuffer.wrap(transform).asDoubleBuffer();
    return new Affine(m.get(), m.get(), m.get(), m.get(), m.get(), m.get());
  }

  static Optional<byte[]> transform(Affine map) {
    return Optional.of(map)
        .filter(m -> !m.equals(Affine.IDENTITY))
        .map(m -> bytes(m.a(), m.b(), m.tx(), m.c(), m.d(), m.ty()));
  }

  private static byte[] bytes(double... values) {
    ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length);
    bytes.asDoubleBuffer().put(values);
    return bytes.array();
  }

  /** Stored signatures as the rows of a matrix. */
  static Matrix matrix(List<byte[]> vectors) {
    int length = vectors.isEmpty() ? 0 : vectors.get(0).length;
    ByteBuffer all = ByteBuffer.allocate(Math.multiplyExact(vectors.size(), length));
    vectors.forEach(all::put);
    return Matrix.fromBytes(vectors.size(), length / Float.BYTES, all.flip());
  }
}
