package dev.facespace.internal.bytes;

import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Subspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Reads what a {@link BinaryWriter} wrote. */
public final class BinaryReader {
  private final ByteBuffer buffer;

  public BinaryReader(ByteBuffer buffer) {
    this.buffer = buffer.order(ByteOrder.LITTLE_ENDIAN);
  }

  public BinaryReader(byte[] stored) {
    this(ByteBuffer.wrap(stored));
  }

  /** Whether these are bytes that {@link BinaryWriter#toCheckedBytes} gave. */
  public static boolean checksumHolds(byte[] stored) {
    int body = stored.length - Integer.BYTES;
    return body >= 0
        && new BinaryReader(ByteBuffer.wrap(stored).position(body)).integer()
            == BinaryWriter.checksum(stored, body);
  }

  public boolean hasMore() {
    return buffer.hasRemaining();
  }

  public int integer() {
    return buffer.getInt();
  }

  public long longInteger() {
    return buffer.getLong();
  }

  public double number() {
    return buffer.getDouble();
  }

  public double[] numbers() {
    return DoubleStream.generate(this::number).limit(integer()).toArray();
  }

  public <T> List<T> list(Supplier<T> item) {
    return Stream.generate(item).limit(integer()).toList();
  }

  public byte[] bytes() {
    ByteBuffer part = slice();
    byte[] values = new byte[part.remaining()];
    part.get(values);
    return values;
  }

  public String text() {
    return new String(bytes(), StandardCharsets.UTF_8);
  }

  public Matrix matrix() {
    return Matrix.fromBytes(integer(), integer(), slice());
  }

  public Subspace subspace() {
    return Subspace.fromBytes(slice());
  }

  private ByteBuffer slice() {
    int length = integer();
    ByteBuffer part = buffer.slice(buffer.position(), length).order(ByteOrder.LITTLE_ENDIAN);
    buffer.position(buffer.position() + length);
    return part;
  }
}
