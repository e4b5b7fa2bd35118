package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Matrix;

/**
 * Matrix products in single precision. The large factor passes through the cache a tile at a time
 * and is never copied whole. A product with only a few rows is done in Java, where it costs less
 * than copying the other factor would, and loads no native library.
 */
public final class Products {

  /** Sizes of the pieces of work, tuned for speed: {@code facespace-bench/run Fit}. */
  private static final int FEW_ROWS = 4;

  private static final long LITTLE_WORK = 200_000;
  private static final int TILE = 384;
  private static final int DEPTH = 512;

  /** The most values of the second factor that are outside the heap at once. */
  private static final int PANEL = 1 << 22;

  private Products() {}

  /** A Bᵀ. */
  public static Matrix timesTransposed(Matrix a, Matrix b) {
    return timesTransposed(new MatrixRows(a), new MatrixRows(b));
  }

  static Matrix timesTransposed(RowSource a, MatrixRows b) {
    requireEqual(a.columns(), b.columns());
    int n = b.rows();
    float[] product = Matrix.allocate(a.rows(), n);
    if (isSmall(a, n)) {
      float[] row = new float[a.columns()];
      for (int i = 0; i < a.rows(); i++) {
        a.read(i, 0, row.length, row);
        for (int j = 0; j < n; j++) {
          product[i * n + j] = b.dot(j, row);
        }
      }
    } else {
      int height = Math.max(TILE, PANEL / a.columns());
      for (int first = 0; first < n; first += height) {
        multiplyPanel(a, b, first, Math.min(height, n - first), product);
      }
    }
    return new Matrix(a.rows(), n, product);
  }

  private static void multiplyPanel(
      RowSource a, MatrixRows b, int first, int height, float[] product) {
    try (Workspace shared = new Workspace()) {
      Block panel = shared.block(Element.FLOAT, height, b.columns());
      Strips.forEach(height, 64, (from, to) -> b.copyTo(panel.rows(from, to), first + from, 0));
      Strips.forEach(
          a.rows(),
          a.rows() > 2 * TILE ? TILE : TILE / 3,
          (from, to) -> {
            try (Workspace own = new Workspace()) {
              Block tile = own.block(Element.FLOAT, to - from, Math.min(DEPTH, a.columns()));
              Block sum = own.block(Element.FLOAT, to - from, height);
              for (int k = 0; k < a.columns(); k += DEPTH) {
                int end = Math.min(a.columns(), k + DEPTH);
                Block part = tile.columns(0, end - k);
                a.copyTo(part, from, k);
                Blas.multiply(Transpose.A_BT, 1, part, panel.columns(k, end), k == 0 ? 0 : 1, sum);
              }
              for (int i = from; i < to; i++) {
                sum.get(i - from, product, i * b.rows() + first);
              }
            }
          });
    }
  }

  /** A B. */
  public static Matrix times(Matrix a, Matrix b) {
    return times(a, new MatrixRows(b));
  }

  static Matrix times(Matrix a, RowSource b) {
    requireEqual(a.columns(), b.rows());
    int n = b.columns();
    float[] product = Matrix.allocate(a.rows(), n);
    if (isSmall(new MatrixRows(a), n)) {
      float[] row = new float[n];
      for (int i = 0; i < a.rows(); i++) {
        float[] sum = new float[n];
        for (int k = 0; k < b.rows(); k++) {
          b.read(k, 0, n, row);
          addMultiple(a.get(i, k), row, sum);
        }
        System.arraycopy(sum, 0, product, i * n, n);
      }
    } else {
      try (Workspace shared = new Workspace()) {
        Block left = shared.block(Element.FLOAT, a.rows(), a.columns());
        new MatrixRows(a).copyTo(left, 0, 0);
        Strips.forEach(n, 2 * DEPTH, (from, to) -> multiplyColumns(left, b, from, to, product));
      }
    }
    return new Matrix(a.rows(), n, product);
  }

  private static void multiplyColumns(Block a, RowSource b, int from, int to, float[] product) {
    int depth = TILE / 2;
    try (Workspace own = new Workspace()) {
      Block tile = own.block(Element.FLOAT, depth, to - from);
      Block sum = own.block(Element.FLOAT, a.rows(), to - from);
      for (int k = 0; k < b.rows(); k += depth) {
        int end = Math.min(b.rows(), k + depth);
        Block part = tile.rows(0, end - k);
        b.copyTo(part, k, from);
        Blas.multiply(Transpose.A_B, 1, a.columns(k, end), part, k == 0 ? 0 : 1, sum);
      }
      for (int i = 0; i < a.rows(); i++) {
        sum.get(i, product, i * b.columns() + from);
      }
    }
  }

  private static void addMultiple(float factor, float[] row, float[] sum) {
    for (int j = 0; j < sum.length; j++) {
      sum[j] += factor * row[j];
    }
  }

  private static boolean isSmall(RowSource a, int columns) {
    return (a.rows() <= FEW_ROWS && a.columns() * (long) columns <= 4L * PANEL)
        || (double) a.rows() * a.columns() * columns < LITTLE_WORK;
  }

  public static void requireEqual(int given, int needed) {
    if (given != needed) {
      throw new IllegalArgumentException(
          "Rows of " + given + " values were given where " + needed + " are needed.");
    }
  }
}
