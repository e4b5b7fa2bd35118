package dev.facespace.recipe;

import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Subspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.stream.DoubleStream;

/** Reads what an {@link Encoder} wrote. */
final class Decoder {
  private final ByteBuffer buffer;

  Decoder(ByteBuffer buffer) {
    this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
  }

  int integer() {
    return buffer.getInt();
  }

  long longInteger() {
    return buffer.getLong();
  }

  double number() {
    return buffer.getDouble();
  }

  double[] numbers() {
    return DoubleStream.generate(this::number).limit(integer()).toArray();
  }

  byte[] bytes() {
    ByteBuffer part = slice();
    byte[] values = new byte[part.remaining()];
    part.get(values);
    return values;
  }

  String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  Matrix matrix() {
    return Matrix.fromBytes(integer(), integer(), slice());
  }

  Subspace subspace() {
    return Subspace.fromBytes(slice());
  }

  private ByteBuffer slice() {
    int length = integer();
    ByteBuffer part = buffer.slice(buffer.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + length);
    return part;
  }
}
