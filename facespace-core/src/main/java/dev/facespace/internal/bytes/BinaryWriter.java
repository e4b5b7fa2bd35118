package dev.facespace.internal.bytes;

import dev.facespace.linalg.Matrix;
import dev.facespace.subspace.Subspace;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32C;

/** Writes the values of a stored model, little-endian. {@link BinaryReader} reads them in order. */
public final class BinaryWriter {
  private ByteBuffer buffer = ByteBuffer.allocate(4096).order(ByteOrder.LITTLE_ENDIAN);

  public BinaryWriter integer(int value) {
    room(Integer.BYTES).putInt(value);
    return this;
  }

  public BinaryWriter longInteger(long value) {
    room(Long.BYTES).putLong(value);
    return this;
  }

  public BinaryWriter number(double value) {
    room(Double.BYTES).putDouble(value);
    return this;
  }

  /** The count, then the values. */
  public BinaryWriter numbers(double[] values) {
    integer(values.length);
    Arrays.stream(values).forEach(this::number);
    return this;
  }

  /** The count, then the items. */
  public <T> BinaryWriter list(List<T> items, Consumer<T> item) {
    integer(items.size());
    items.forEach(item);
    return this;
  }

  /** The length, then the bytes. */
  public BinaryWriter bytes(byte[] values) {
    return integer(values.length).raw(values);
  }

  public BinaryWriter raw(byte[] values) {
    room(values.length).put(values);
    return this;
  }

  /** The UTF-8 bytes. */
  public BinaryWriter text(String value) {
    return bytes(value.getBytes(StandardCharsets.UTF_8));
  }

  /** Rows, columns, then the bytes of the floats, row by row. */
  public BinaryWriter matrix(Matrix matrix) {
    return integer(matrix.rows()).integer(matrix.columns()).bytes(matrix.toBytes());
  }

  public BinaryWriter subspace(Subspace subspace) {
    return bytes(subspace.toBytes());
  }

  public byte[] toBytes() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  /** The bytes, and then their CRC-32C. */
  public byte[] toCheckedBytes() {
    return integer(checksum(buffer.array(), buffer.position())).toBytes();
  }

  static int checksum(byte[] bytes, int length) {
    CRC32C crc = new CRC32C();
    crc.update(bytes, 0, length);
    return (int) crc.getValue();
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      long wanted = ((long) buffer.position() + bytes) * 5 / 4;
      ByteBuffer larger = ByteBuffer.allocate(Math.toIntExact(wanted));
      buffer = larger.order(ByteOrder.LITTLE_ENDIAN).put(buffer.flip());
    }
    return buffer;
  }
}
