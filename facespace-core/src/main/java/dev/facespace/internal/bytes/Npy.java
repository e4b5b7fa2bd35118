package dev.facespace.internal.bytes;

import dev.facespace.linalg.Matrix;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;

/** NumPy's {@code .npy} format, version 1.0. */
public final class Npy {
  /** How the header of every array that is written here begins. */
  public static final String HEADER = "{'descr': '<f4', 'fortran_order': False, ";

  private static final byte[] MAGIC = {(byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0};

  /** The values start at a multiple of 64 bytes. */
  private static final int START = 128;

  private Npy() {}

  /** A two-dimensional array of float32. */
  public static byte[] of(Matrix matrix) {
    int length = START - MAGIC.length - Short.BYTES;
    String header = HEADER + "'shape': (" + matrix.rows() + ", " + matrix.columns() + "), }";
    String padded = header + " ".repeat(length - header.length() - 1) + "\n";
    byte[] values = matrix.toBytes();
    return ByteBuffer.allocate(START + values.length)
        .order(ByteOrder.LITTLE_ENDIAN)
        .put(MAGIC)
        .putShort((short) length)
        .put(padded.getBytes(StandardCharsets.US_ASCII))
        .put(values)
        .array();
  }
}
