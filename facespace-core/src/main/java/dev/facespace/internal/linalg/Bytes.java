package dev.facespace.internal.linalg;

import dev.facespace.linalg.Sample;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Sums of unsigned bytes, eight at a time. Alternate bytes of a long are masked into four 16-bit
 * lanes, and a lane holds 256 of them without overflow.
 */
public final class Bytes {
  /** Subtracting this makes an unsigned byte a signed one. */
  static final int MIDDLE = 128;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long LANES = 0x00ff00ff00ff00ffL;
  private static final int LANE_CAPACITY = 256;

  private Bytes() {}

  /** Turns unsigned bytes into signed ones that are 128 less, or the reverse. */
  static void toggleSign(byte[] values) {
    for (int j = 0; j < values.length; j++) {
      values[j] = (byte) (values[j] ^ MIDDLE);
    }
  }

  /** Adds up each column from {@code from} up to {@code to}, into its place in {@code sums}. */
  public static void sumColumns(Sample[] rows, int from, int to, double[] sums) {
    int words = (to - from) / Long.BYTES;
    long[] even = new long[words];
    long[] odd = new long[words];
    for (int i = 0; i < rows.length; i++) {
      byte[] row = rows[i].bytes();
      addLanes(row, from, even, odd);
      for (int j = from + words * Long.BYTES; j < to; j++) {
        sums[j] += row[j] & 0xff;
      }
      if ((i + 1) % LANE_CAPACITY == 0 || i == rows.length - 1) {
        for (int j = 0; j < words * Long.BYTES; j++) {
          long[] lanes = j % 2 == 0 ? even : odd;
          sums[from + j] += (double) ((lanes[j / Long.BYTES] >>> (8 * (j & 6))) & 0xffff);
        }
        Arrays.fill(even, 0);
        Arrays.fill(odd, 0);
      }
    }
  }

  private static void addLanes(byte[] row, int from, long[] even, long[] odd) {
    for (int w = 0; w < even.length; w++) {
      long word = (long) LONGS.get(row, from + w * Long.BYTES);
      even[w] += word & LANES;
      odd[w] += (word >>> 8) & LANES;
    }
  }

  /** The sum of a row's values. */
  static long sum(byte[] row) {
    long sum = 0;
    int j = 0;
    while (j + Long.BYTES <= row.length) {
      long lanes = 0;
      int end = Math.min(row.length - Long.BYTES + 1, j + LANE_CAPACITY / 2 * Long.BYTES);
      for (; j < end; j += Long.BYTES) {
        long word = (long) LONGS.get(row, j);
        lanes += (word & LANES) + ((word >>> 8) & LANES);
      }
      for (; lanes != 0; lanes >>>= 16) {
        sum += lanes & 0xffff;
      }
    }
    for (; j < row.length; j++) {
      sum += row[j] & 0xff;
    }
    return sum;
  }
}
