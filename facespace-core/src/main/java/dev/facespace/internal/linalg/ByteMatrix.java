package dev.facespace.internal.linalg;

import dev.facespace.internal.Parallel;
import dev.facespace.internal.linalg.Blas.Transpose;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;

/**
 * Rows of signed bytes outside the heap, for exact inner products with other such rows. The memory
 * is freed with the object. Immutable and thread-safe.
 */
public final class ByteMatrix {
  /** The longest row whose products cannot overflow. */
  public static final int LONGEST = IntegerBlas.LONGEST;

  /** So many products of a signed and an unsigned byte add up exactly in single precision. */
  private static final int FLOAT_DEPTH = 512;

  /** The values plus 128, since the processor wants one factor unsigned. */
  private final Block unsigned;

  /**
   * Builds the matrix a tile of rows at a time.
   *
   * @param tiles gives the rows of the tile with a given number; any thread may call it
   */
  public ByteMatrix(int rows, int columns, int tileRows, IntFunction<byte[][]> tiles) {
    OpenBlas.CODE.load();
    ByteBuffer memory = ByteBuffer.allocateDirect(rows * columns + 2 * Workspace.CACHE_LINE);
    unsigned =
        Block.over(memory.alignedSlice(Workspace.CACHE_LINE), Element.BYTE, rows, columns, columns);
    Parallel.forEach(
        Strips.covering(rows, tileRows),
        tile -> {
          int row = tile * tileRows;
          for (byte[] values : tiles.apply(tile)) {
            Bytes.toggleSign(values);
            unsigned.put(row++, values, 0);
          }
        });
  }

  /** Prepares to multiply up to {@code span} rows at a time by each of some probes. */
  public Multiplier multiplier(byte[][] probes, int span) {
    return new Multiplier(probes, span);
  }

  /** Products of the matrix's rows with some probes. For one thread; close it after use. */
  public final class Multiplier implements AutoCloseable {
    private final Workspace workspace = new Workspace();

    /** Floats and integers give the same products. */
    private final boolean integers;

    private final int count;
    private final int[] offsets;
    private final Block probes;
    private final Block products;

    private Multiplier(byte[][] given, int span) {
      count = given.length;
      offsets = new int[count];
      int columns = unsigned.columns();
      // Widening the rows to floats costs as much as multiplying them by some 60 probes.
      integers = IntegerBlas.repaysByNow((long) unsigned.rows() * columns * (count + 60));
      probes = workspace.block(integers ? Element.BYTE : Element.FLOAT, count, columns);
      products = workspace.block(Element.INT, 1, span * count).reshaped(span, count);
      float[] widened = new float[columns];
      for (int p = 0; p < count; p++) {
        for (int j = 0; j < columns; j++) {
          offsets[p] += Bytes.MIDDLE * given[p][j];
          widened[j] = given[p][j];
        }
        if (integers) {
          probes.put(p, given[p], 0);
        } else {
          probes.put(p, widened, 0);
        }
      }
    }

    /** What {@link #read} gives for a probe is greater than the true product by this much. */
    public int offset(int probe) {
      return offsets[probe];
    }

    /** Multiplies the rows from {@code from} up to {@code to} by every probe. */
    public void multiply(int from, int to) {
      if (integers) {
        IntegerBlas.multiply(
            Transpose.A_BT, unsigned.rows(from, to), probes, false, products.rows(0, to - from));
        return;
      }
      for (int first = from; first < to; first += FLOAT_DEPTH) {
        int end = Math.min(to, first + FLOAT_DEPTH);
        multiplyAsFloats(unsigned.rows(first, end), products.rows(first - from, end - from));
      }
    }

    private void multiplyAsFloats(Block rows, Block result) {
      int[] sums = new int[rows.rows() * count];
      float[] partial = new float[sums.length];
      try (Workspace own = new Workspace()) {
        Block buffer = own.block(Element.FLOAT, rows.rows(), Math.min(FLOAT_DEPTH, rows.columns()));
        Block product = own.block(Element.FLOAT, 1, sums.length);
        for (int k = 0; k < rows.columns(); k += FLOAT_DEPTH) {
          int end = Math.min(rows.columns(), k + FLOAT_DEPTH);
          Block tile = buffer.columns(0, end - k);
          widen(rows.columns(k, end), tile);
          Blas.multiply(
              Transpose.A_BT,
              1,
              tile,
              probes.columns(k, end),
              0,
              product.reshaped(rows.rows(), count));
          product.get(0, partial, 0);
          for (int i = 0; i < sums.length; i++) {
            sums[i] += (int) partial[i];
          }
        }
      }
      result.reshaped(1, sums.length).put(0, sums);
    }

    private static void widen(Block bytes, Block floats) {
      byte[] narrow = new byte[bytes.columns()];
      float[] wide = new float[narrow.length];
      for (int i = 0; i < bytes.rows(); i++) {
        bytes.get(i, narrow);
        for (int j = 0; j < narrow.length; j++) {
          wide[j] = narrow[j] & 0xff;
        }
        floats.put(i, wide, 0);
      }
    }

    /** Copies the latest products, row after row, counting rows from the first one multiplied. */
    public void read(int from, int to, int[] into) {
      products.rows(from, to).reshaped(1, (to - from) * count).get(0, into);
    }

    @Override
    public void close() {
      workspace.close();
    }
  }
}
