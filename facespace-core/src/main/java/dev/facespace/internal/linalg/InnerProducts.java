package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Samples;
import java.util.Arrays;

/**
 * Adds A Aᵀ or AᵀA to a lower triangle of doubles. For bytes less 128 the result is exact on every
 * processor: a product is at most 2¹⁴, so 1,024 of them add up exactly in single precision, and
 * where the processor multiplies bytes the same integers come sooner.
 */
final class InnerProducts {

  /** Sizes of the pieces of work, tuned for speed: {@code facespace-bench/run Fit}. */
  private static final int FLOAT_DEPTH = 1024;

  private static final int BYTE_DEPTH = 2048;
  private static final int STRIP = 320;

  private InnerProducts() {}

  /** A lower triangle of zeros, with its diagonal. */
  static double[][] triangle(int size) {
    double[][] triangle = new double[size][];
    Strips.forEach(
        size,
        STRIP,
        (from, to) -> {
          for (int i = from; i < to; i++) {
            triangle[i] = new double[i + 1];
          }
        });
    return triangle;
  }

  /** The point that bytes are measured from. */
  static double[] middle(int dimension) {
    double[] middle = new double[dimension];
    Arrays.fill(middle, Bytes.MIDDLE);
    return middle;
  }

  /** Adds the exact products of byte samples less 128: of rows for A_BT, of columns for AT_B. */
  static void addExactly(Samples samples, Transpose form, double[][] triangle) {
    double work = 0.5 * samples.count() * samples.dimension() * triangle.length;
    if (IntegerBlas.repays(work)) {
      addAsIntegers(samples, form, triangle);
    } else {
      add(samples.about(middle(samples.dimension())), form, Element.FLOAT, triangle);
    }
  }

  /** Adds the products, which are formed in the given precision and summed in double. */
  static void add(Centered a, Transpose form, Element precision, double[][] triangle) {
    int length = form == Transpose.A_BT ? a.columns() : a.rows();
    try (Workspace shared = new Workspace()) {
      Block buffer = panel(shared, precision, form, triangle.length, Math.min(length, FLOAT_DEPTH));
      for (int k = 0; k < length; k += FLOAT_DEPTH) {
        Block panel = along(buffer, form, Math.min(FLOAT_DEPTH, length - k));
        int row = form == Transpose.A_BT ? 0 : k;
        int column = k - row;
        Strips.forEach(
            panel.rows(), 128, (from, to) -> a.copyTo(panel.rows(from, to), row + from, column));
        Strips.forEach(
            triangle.length,
            triangle.length > 3 * STRIP ? STRIP : STRIP / 3,
            (from, to) -> {
              try (Workspace own = new Workspace()) {
                Block strip = own.block(precision, to - from, to);
                Blas.multiply(
                    form, 1, across(panel, form, from, to), across(panel, form, 0, to), 0, strip);
                addStrip(strip, from, triangle);
              }
            });
      }
    }
  }

  /** The processor multiplies unsigned by signed bytes, which gives x (y - 128) for each pair. */
  private static void addAsIntegers(Samples samples, Transpose form, double[][] triangle) {
    int size = triangle.length;
    int length = form == Transpose.A_BT ? samples.dimension() : samples.count();
    try (Workspace shared = new Workspace()) {
      Block unsignedBuffer = panel(shared, Element.BYTE, form, size, Math.min(length, BYTE_DEPTH));
      Block signedBuffer = panel(shared, Element.BYTE, form, size, Math.min(length, BYTE_DEPTH));
      Block sums = shared.block(Element.INT, size, size);
      for (int k = 0; k < length; k += BYTE_DEPTH) {
        int depth = Math.min(BYTE_DEPTH, length - k);
        Block unsigned = along(unsignedBuffer, form, depth);
        Block signed = along(signedBuffer, form, depth);
        int row = form == Transpose.A_BT ? 0 : k;
        copyBytes(samples, row, k - row, unsigned, signed);
        boolean continued = k % IntegerBlas.LONGEST != 0;
        boolean full = k + depth == length || (k + depth) % IntegerBlas.LONGEST == 0;
        Strips.forEach(
            size,
            STRIP,
            (from, to) -> {
              Block strip = sums.rows(from, to).columns(0, to);
              IntegerBlas.multiply(
                  form,
                  across(unsigned, form, from, to),
                  across(signed, form, 0, to),
                  continued,
                  strip);
              if (full) {
                addStrip(strip, from, triangle);
              }
            });
      }
    }
    double[] excess = form == Transpose.A_BT ? new double[size] : samples.sum();
    Strips.forEach(
        size,
        STRIP,
        (from, to) -> {
          for (int j = from; j < to; j++) {
            double sum =
                form == Transpose.A_BT ? (double) Bytes.sum(samples.rows()[j].bytes()) : excess[j];
            excess[j] = Bytes.MIDDLE * (sum - (double) Bytes.MIDDLE * length);
          }
        });
    for (double[] row : triangle) {
      for (int j = 0; j < row.length; j++) {
        row[j] -= excess[j];
      }
    }
  }

  private static void copyBytes(
      Samples samples, int row, int column, Block unsigned, Block signed) {
    Strips.forEach(
        unsigned.rows(),
        256,
        (from, to) -> {
          byte[] values = new byte[unsigned.columns()];
          for (int i = from; i < to; i++) {
            System.arraycopy(samples.rows()[row + i].bytes(), column, values, 0, values.length);
            unsigned.put(i, values, 0);
            Bytes.toggleSign(values);
            signed.put(i, values, 0);
          }
        });
  }

  private static void addStrip(Block strip, int first, double[][] triangle) {
    double[] values = new double[strip.columns()];
    for (int i = 0; i < strip.rows(); i++) {
      strip.get(i, values, 0);
      double[] row = triangle[first + i];
      for (int j = 0; j < row.length; j++) {
        row[j] += values[j];
      }
    }
  }

  /** Room for {@code depth} terms of each of {@code size} vectors. */
  private static Block panel(
      Workspace workspace, Element type, Transpose form, int size, int depth) {
    return form == Transpose.A_BT
        ? workspace.block(type, size, depth)
        : workspace.block(type, depth, size);
  }

  /** The first terms of all vectors. */
  private static Block along(Block panel, Transpose form, int depth) {
    return form == Transpose.A_BT ? panel.columns(0, depth) : panel.rows(0, depth);
  }

  /** All terms of some vectors. */
  private static Block across(Block panel, Transpose form, int from, int to) {
    return form == Transpose.A_BT ? panel.rows(from, to) : panel.columns(from, to);
  }
}
