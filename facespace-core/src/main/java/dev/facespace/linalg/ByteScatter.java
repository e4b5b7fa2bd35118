package dev.facespace.linalg;

import dev.facespace.linalg.Blas.Form;
import java.util.function.UnaryOperator;

/**
 * Multiplies rows V by the scatter matrix without forming it, as (V Aᵀ) A. The byte samples are
 * multiplied as they are, by each row of V rounded to 15 bits and split into two signed bytes. For
 * one thread.
 */
final class ByteScatter implements UnaryOperator<DoubleMatrix>, AutoCloseable {
  private static final int BASE = 254;
  private static final double LARGEST = 127.0 * BASE;

  private final Workspace workspace = new Workspace();
  private final Block bytes;
  private final double[] center;

  ByteScatter(Centered centered) {
    Sample[] rows = centered.samples.rows;
    center = centered.center();
    bytes = workspace.block(Element.BYTE, rows.length, center.length);
    Strips.forEach(
        rows.length,
        256,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            bytes.put(i, rows[i].bytes, 0);
          }
        });
  }

  static boolean suits(Samples samples) {
    double values = (double) samples.count() * samples.dimension();
    return samples.isBytes()
        && Math.max(samples.count(), samples.dimension()) <= IntegerBlas.LONGEST
        && values < 2e9
        && IntegerBlas.repays(1000 * values);
  }

  /** With X the bytes and m their centre, A v = X v - m·v, and Aᵀu = Xᵀu - m Σu. */
  @Override
  public DoubleMatrix apply(DoubleMatrix rows) {
    return multiply(Form.AT_BT, multiply(Form.A_BT, rows));
  }

  private DoubleMatrix multiply(Form form, DoubleMatrix rows) {
    boolean forward = form == Form.A_BT;
    int count = rows.rows();
    int length = forward ? bytes.rows() : bytes.columns();
    double[] units = new double[count];
    double[] offsets = new double[count];
    double[][] result = new double[count][length];
    try (Workspace shared = new Workspace()) {
      Block digits = shared.block(Element.BYTE, 2 * count, rows.columns());
      Strips.forEach(
          count,
          16,
          (from, to) -> {
            for (int r = from; r < to; r++) {
              double[] row = rows.row(r);
              units[r] = round(row, digits.rows(2 * r, 2 * r + 2));
              for (int j = 0; j < row.length; j++) {
                offsets[r] += forward ? row[j] * center[j] : row[j];
              }
            }
          });
      Block products = shared.block(Element.INT, length, 2 * count);
      Strips.forEach(
          length,
          2048,
          (from, to) -> {
            Block strip = forward ? bytes.rows(from, to) : bytes.columns(from, to);
            IntegerBlas.multiply(form, strip, digits, false, products.rows(from, to));
            int[] sums = new int[2 * count];
            for (int i = from; i < to; i++) {
              products.get(i, sums);
              double shift = forward ? 1 : center[i];
              for (int r = 0; r < count; r++) {
                result[r][i] =
                    units[r] * ((double) BASE * sums[2 * r] + sums[2 * r + 1] - shift * offsets[r]);
              }
            }
          });
    }
    return new DoubleMatrix(result, length);
  }

  /** Turns a row into whole multiples of a unit, which it returns, and writes their two digits. */
  private static double round(double[] row, Block digits) {
    double largest = 1e-200;
    for (double value : row) {
      if (Math.abs(value) > largest) {
        largest = Math.abs(value);
      }
    }
    double factor = LARGEST / largest;
    byte[] high = new byte[row.length];
    byte[] low = new byte[row.length];
    for (int j = 0; j < row.length; j++) {
      row[j] = Math.rint(row[j] * factor);
      double first = Math.rint(row[j] * (1.0 / BASE));
      high[j] = (byte) first;
      low[j] = (byte) (row[j] - BASE * first);
    }
    digits.put(0, high, 0);
    digits.put(1, low, 0);
    return 1 / factor;
  }

  @Override
  public void close() {
    workspace.close();
  }
}
