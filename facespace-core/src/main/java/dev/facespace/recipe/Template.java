package dev.facespace.recipe;

import dev.facespace.FacespaceException;
import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import dev.facespace.linalg.Matrix;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A face as a vector to keep in your own database, with the name of the network that made it.
 * {@link Likeness} makes and compares templates. Immutable.
 *
 * <p>The stored form is little-endian: "FST1"; the length of the network's name, then its UTF-8;
 * the length of the vector in bytes, then its float32 values; and the CRC-32C of all that.
 */
public final class Template {
  /** "FST1", read as a little-endian number. */
  private static final int SIGNATURE = 0x31545346;

  private final String network;
  private final float[] vector;

  private Template(String network, float[] vector) {
    this.network = network;
    this.vector = vector;
  }

  /** From the {@link #network} and {@link #vector} that you kept, or that {@code embed} printed. */
  public static Template of(String network, float[] vector) {
    if (vector.length == 0 || !Matrix.of(1, vector.length, vector).isFinite()) {
      throw new IllegalArgumentException(
          "A template needs at least one value, and all must be finite.");
    }
    return new Template(network.intern(), vector.clone());
  }

  /**
   * Reads what {@link #toBytes} wrote.
   *
   * @throws FacespaceException if the bytes are anything else
   */
  public static Template fromBytes(byte[] stored) {
    BinaryReader in = new BinaryReader(stored);
    if (stored.length < 2 * Integer.BYTES
        || in.integer() != SIGNATURE
        || !BinaryReader.checksumHolds(stored)) {
      throw new FacespaceException(
          "These %d bytes are not a template, or are damaged or cut off. Keep a template's bytes whole, in a binary column."
              .formatted(stored.length));
    }

    String network = in.text();
    byte[] values = in.bytes();
    return of(
        network, Matrix.fromBytes(1, values.length / Float.BYTES, ByteBuffer.wrap(values)).row(0));
  }

  public byte[] toBytes() {
    byte[] values = Matrix.of(1, vector.length, vector).toBytes();
    return new BinaryWriter().integer(SIGNATURE).text(network).bytes(values).toCheckedBytes();
  }

  /** The {@link Likeness#network} that made it. */
  public String network() {
    return network;
  }

  /** A copy of the values. Those that Facespace makes have a length of 1. */
  public float[] vector() {
    return vector.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Template that
        && network.equals(that.network)
        && Arrays.equals(vector, that.vector);
  }

  @Override
  public int hashCode() {
    return 31 * network.hashCode() + Arrays.hashCode(vector);
  }

  /** Without the values, which are biometric data and do not belong in a log. */
  @Override
  public String toString() {
    return "A template of " + network;
  }
}
