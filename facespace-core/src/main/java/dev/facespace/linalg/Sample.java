package dev.facespace.linalg;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Internal;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One vector of finite numbers. Whole numbers from 0 to 255, such as pixels, are kept as bytes:
 * they take a quarter of the memory, and their products are exact. Immutable and thread-safe.
 */
public final class Sample implements Serializable {
  private static final long serialVersionUID = 1L;

  /** Sums of the squares of larger values would overflow single precision. */
  private static final double LARGEST = 1e15;

  private static final byte AS_BYTES = 1;
  private static final byte AS_FLOATS = 4;
  private static final byte[] NO_BYTES = {};
  private static final float[] NO_FLOATS = {};

  /** The values, unsigned, or nothing if they are floats. */
  private final byte[] bytes;

  /** The values, or nothing if they are bytes. */
  private final float[] floats;

  private Sample(byte[] bytes, float[] floats) {
    this.bytes = bytes;
    this.floats = floats;
  }

  /**
   * A copy of the values.
   *
   * @throws FacespaceException if one is NaN or beyond ±10¹⁵
   */
  public static Sample of(float[] values) {
    byte[] bytes = new byte[values.length];
    for (int j = 0; j < values.length; j++) {
      int whole = (int) values[j] & 0xff;
      if (whole != values[j]) {
        for (int k = j; k < values.length; k++) {
          requireUsable(values[k], k);
        }
        return wrapping(values.clone());
      }
      bytes[j] = (byte) whole;
    }
    return new Sample(bytes, NO_FLOATS);
  }

  /** A copy of bytes that stand for 0 to 255. */
  public static Sample ofUnsigned(byte[] values) {
    return new Sample(values.clone(), NO_FLOATS);
  }

  static Sample wrapping(float[] values) {
    return new Sample(NO_BYTES, values);
  }

  static void requireUsable(double value, int column) {
    if (!(Math.abs(value) <= LARGEST)) {
      throw new FacespaceException(
          "Value %d of a sample is %s. Use numbers between -1e15 and 1e15."
              .formatted(column + 1, value));
    }
  }

  /** Reads what {@link #encode} wrote. */
  public static Sample decode(byte[] encoded) {
    int length = encoded.length - 1;
    if (length >= 0 && encoded[0] == AS_BYTES) {
      return new Sample(Arrays.copyOfRange(encoded, 1, encoded.length), NO_FLOATS);
    }
    if (length >= 0 && encoded[0] == AS_FLOATS && length % Float.BYTES == 0) {
      return of(
          Matrix.fromBytes(1, length / Float.BYTES, ByteBuffer.wrap(encoded, 1, length)).row(0));
    }
    throw new IllegalArgumentException("These " + encoded.length + " bytes are not a sample.");
  }

  /** One byte with the size of a value, 1 or 4, then unsigned bytes or little-endian floats. */
  public byte[] encode() {
    ByteBuffer encoded = ByteBuffer.allocate(1 + bytes.length + floats.length * Float.BYTES);
    encoded.put(isBytes() ? AS_BYTES : AS_FLOATS).put(bytes);
    encoded.order(ByteOrder.LITTLE_ENDIAN).asFloatBuffer().put(floats);
    return encoded.array();
  }

  public int dimension() {
    return bytes.length + floats.length;
  }

  /** Whether the values are kept as bytes. */
  public boolean isBytes() {
    return floats.length == 0;
  }

  /** A copy of the values. */
  public float[] toFloats() {
    float[] values = Arrays.copyOf(floats, dimension());
    for (int j = 0; j < bytes.length; j++) {
      values[j] = bytes[j] & 0xff;
    }
    return values;
  }

  /** The values if they are bytes. The caller must not change them. */
  @Internal
  public byte[] bytes() {
    return bytes;
  }

  /** The values if they are floats. The caller must not change them. */
  @Internal
  public float[] floats() {
    return floats;
  }

  /** Adds each value to its place in an array. */
  void addTo(double[] sums) {
    for (int j = 0; j < bytes.length; j++) {
      sums[j] += bytes[j] & 0xff;
    }
    for (int j = 0; j < floats.length; j++) {
      sums[j] += floats[j];
    }
  }

  Sample columns(int from, int to) {
    return isBytes()
        ? new Sample(Arrays.copyOfRange(bytes, from, to), NO_FLOATS)
        : of(Arrays.copyOfRange(floats, from, to));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Sample that
        && Arrays.equals(bytes, that.bytes)
        && Arrays.equals(floats, that.floats);
  }

  @Override
  public int hashCode() {
    return 31 * Arrays.hashCode(bytes) + Arrays.hashCode(floats);
  }
}
