package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.internal.linalg.DoubleMatrix.RowFiller;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;

/**
 * Products of real vectors with centred byte samples, in integers. Each vector is rounded to a few
 * digits of base 254, which are signed bytes, and each digit's product with the samples is exact.
 * Three digits are as fine as single precision. With X the bytes and m their centre, A v = X v -
 * m·v and Aᵀu = Xᵀu - m Σu.
 */
final class ByteProducts {
  /** Enough for the directions of an iteration, whose errors do not add up. */
  static final int COARSE = 2;

  static final int FINE = 3;

  private static final int BASE = 254;

  /** Sizes of the pieces of work, tuned for speed: {@code facespace-bench/run LargeFit}. */
  private static final int STRIP = 512;

  private static final int DEPTH = 1024;

  private final Sample[] samples;
  private final double[] center;
  private final int digits;

  /** Takes one value of a product. Any thread may call it. */
  private interface Output {
    void set(int vector, int place, double value);
  }

  ByteProducts(Centered centered, int digits) {
    this.samples = centered.samples.rows();
    this.center = centered.center();
    this.digits = digits;
  }

  /** Whether this work, or the samples' Gram matrix, is large enough to go through integers. */
  static boolean suits(Samples samples, int vectors) {
    int count = samples.count();
    return samples.isBytes()
        && Math.max(count, samples.dimension()) <= IntegerBlas.LONGEST
        && IntegerBlas.repays(
            (double) count
                * samples.dimension()
                * Math.max(vectors, Math.min(count, samples.dimension()) / 2));
  }

  /** A Bᵀ. */
  Matrix project(Matrix axes) {
    int count = axes.rows();
    float[] weights = Matrix.allocate(samples.length, count);
    multiply(
        Transpose.A_BT,
        count,
        new MatrixRows(axes)::read,
        (axis, sample, value) -> weights[sample * count + axis] = (float) value);
    return new Matrix(samples.length, count, weights);
  }

  /** C A. */
  Matrix combine(Matrix coefficients) {
    int count = coefficients.rows();
    float[] sums = Matrix.allocate(count, center.length);
    multiply(
        Transpose.AT_BT,
        count,
        new MatrixRows(coefficients)::read,
        (row, column, value) -> sums[row * center.length + column] = (float) value);
    return new Matrix(count, center.length, sums);
  }

  private void multiply(Transpose form, int count, RowFiller vectors, Output output) {
    boolean byRows = form == Transpose.A_BT;
    int inner = byRows ? center.length : samples.length;
    double[] units = new double[count];
    double[] offsets = new double[count];
    try (Workspace shared = new Workspace()) {
      Block rounded = shared.block(Element.BYTE, digits * count, inner);
      Strips.forEach(
          count,
          16,
          (from, to) -> {
            double[] vector = new double[inner];
            for (int v = from; v < to; v++) {
              vectors.fill(v, vector);
              units[v] = roundToUnits(vector);
              for (int j = 0; j < inner; j++) {
                offsets[v] += byRows ? vector[j] * center[j] : vector[j];
              }
              writeDigits(vector, rounded.rows(digits * v, digits * (v + 1)));
            }
          });
      Strips.forEach(
          byRows ? samples.length : center.length,
          STRIP,
          (from, to) -> {
            int[][] sums = multiplyStrip(form, from, to, rounded);
            for (int v = 0; v < count; v++) {
              for (int i = from; i < to; i++) {
                double value = 0;
                for (int d = 0; d < digits; d++) {
                  value = BASE * value + sums[i - from][digits * v + d];
                }
                output.set(v, i, units[v] * (value - offsets[v] * (byRows ? 1 : center[i])));
              }
            }
          });
    }
  }

  /** The products of some of X's rows, or columns, with each row of digits. */
  private int[][] multiplyStrip(Transpose form, int from, int to, Block rounded) {
    boolean byRows = form == Transpose.A_BT;
    try (Workspace own = new Workspace()) {
      Block buffer =
          own.block(Element.BYTE, byRows ? to - from : DEPTH, byRows ? DEPTH : to - from);
      Block products = own.block(Element.INT, to - from, rounded.rows());
      for (int k = 0; k < rounded.columns(); k += DEPTH) {
        int end = Math.min(rounded.columns(), k + DEPTH);
        Block tile = byRows ? buffer.columns(0, end - k) : buffer.rows(0, end - k);
        for (int i = 0; i < tile.rows(); i++) {
          tile.put(i, samples[i + (byRows ? from : k)].bytes(), byRows ? k : from);
        }
        IntegerBlas.multiply(form, tile, rounded.columns(k, end), k > 0, products);
      }
      int[][] sums = new int[to - from][rounded.rows()];
      for (int i = 0; i < sums.length; i++) {
        products.get(i, sums[i]);
      }
      return sums;
    }
  }

  /** Turns a vector into whole multiples of a unit, which it returns. */
  private double roundToUnits(double[] vector) {
    double largest = 1e-200;
    for (double value : vector) {
      if (Math.abs(value) > largest) {
        largest = Math.abs(value);
      }
    }
    double factor = Byte.MAX_VALUE * Math.pow(BASE, digits - 1) / largest;
    for (int j = 0; j < vector.length; j++) {
      vector[j] = Math.rint(vector[j] * factor);
    }
    return 1 / factor;
  }

  /** Takes whole numbers apart, the highest digit first. */
  private void writeDigits(double[] vector, Block rows) {
    byte[] row = new byte[vector.length];
    for (int d = 0; d < digits; d++) {
      double place = Math.pow(BASE, digits - 1 - d);
      double inverse = 1 / place;
      for (int j = 0; j < vector.length; j++) {
        double digit = Math.rint(vector[j] * inverse);
        vector[j] -= digit * place;
        row[j] = (byte) digit;
      }
      rows.put(d, row, 0);
    }
  }
}
