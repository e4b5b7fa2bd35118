package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Matrix;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;

/**
 * A matrix of doubles, for the small problems that decide a fit's accuracy. Immutable and
 * thread-safe.
 */
public final class DoubleMatrix {
  private final double[][] values;
  private final int columns;

  private DoubleMatrix(double[][] values, int columns) {
    this.values = values;
    this.columns = columns;
  }

  /** A matrix's entries as a function of their place. Any thread may call it. */
  @FunctionalInterface
  public interface Entries {
    double at(int row, int column);
  }

  /** Writes one row of a matrix into an array of zeros. Any thread may call it. */
  @FunctionalInterface
  public interface RowFiller {
    void fill(int row, double[] into);
  }

  public static DoubleMatrix of(int rows, int columns, Entries entries) {
    return byRows(
        rows,
        columns,
        (i, row) -> {
          for (int j = 0; j < columns; j++) {
            row[j] = entries.at(i, j);
          }
        });
  }

  public static DoubleMatrix of(Matrix matrix) {
    return byRows(matrix.rows(), matrix.columns(), new MatrixRows(matrix)::read);
  }

  public static DoubleMatrix byRows(int rows, int columns, RowFiller filler) {
    double[][] values = new double[rows][];
    Strips.forEach(
        rows,
        1 + (1 << 17) / (1 + columns),
        (from, to) -> {
          for (int i = from; i < to; i++) {
            values[i] = new double[columns];
            filler.fill(i, values[i]);
          }
        });
    return new DoubleMatrix(values, columns);
  }

  static DoubleMatrix copyOf(Block block) {
    return byRows(block.rows(), block.columns(), (i, row) -> block.get(i, row, 0));
  }

  Block copyInto(Workspace workspace, Element type) {
    Block block = workspace.block(type, rows(), columns);
    copyTo(block);
    return block;
  }

  void copyTo(Block block) {
    for (int i = 0; i < rows(); i++) {
      block.put(i, values[i], 0);
    }
  }

  public int rows() {
    return values.length;
  }

  public int columns() {
    return columns;
  }

  public double get(int row, int column) {
    return values[row][column];
  }

  /** A copy of one row. */
  public double[] row(int row) {
    return values[row].clone();
  }

  /** The rows from {@code from} up to, but not including, {@code to}. */
  public DoubleMatrix rows(int from, int to) {
    return new DoubleMatrix(Arrays.copyOfRange(values, from, to), columns);
  }

  /** Each row multiplied by the factor for its number. */
  public DoubleMatrix withRowsScaled(IntToDoubleFunction factors) {
    return byRows(
        rows(),
        columns,
        (i, row) -> {
          double factor = factors.applyAsDouble(i);
          for (int j = 0; j < columns; j++) {
            row[j] = factor * values[i][j];
          }
        });
  }

  public DoubleMatrix times(DoubleMatrix other) {
    Products.requireEqual(columns, other.rows());
    return multiply(Transpose.A_B, other, rows(), other.columns);
  }

  /** The inner product of each row with each row of the other. */
  public DoubleMatrix timesTransposed(DoubleMatrix other) {
    Products.requireEqual(columns, other.columns);
    return multiply(Transpose.A_BT, other, rows(), other.rows());
  }

  /** The inner product of each column with each column of the other. */
  public DoubleMatrix transposedTimes(DoubleMatrix other) {
    Products.requireEqual(rows(), other.rows());
    return multiply(Transpose.AT_B, other, columns, other.columns);
  }

  private DoubleMatrix multiply(Transpose form, DoubleMatrix other, int height, int width) {
    try (Workspace workspace = new Workspace()) {
      Block a = copyInto(workspace, Element.DOUBLE);
      Block b = other == this ? a : other.copyInto(workspace, Element.DOUBLE);
      Block product = workspace.block(Element.DOUBLE, height, width);
      Strips.forEach(
          height,
          192,
          (from, to) -> {
            Block strip = form == Transpose.AT_B ? a.columns(from, to) : a.rows(from, to);
            Blas.multiply(form, 1, strip, b, 0, product.rows(from, to));
          });
      return copyOf(product);
    }
  }

  /** Independent rows, each made perpendicular to those before it and of length 1. */
  public DoubleMatrix orthonormalized() {
    try (Workspace workspace = new Workspace()) {
      Block factor = timesTransposed(this).copyInto(workspace, Element.DOUBLE);
      Block turned =
          of(columns, rows(), (i, j) -> values[j][i]).copyInto(workspace, Element.DOUBLE);
      Cholesky.factor(factor);
      Strips.forEach(columns, 512, (from, to) -> Blas.divide(turned.rows(from, to), factor, true));
      DoubleMatrix result = copyOf(turned);
      return of(rows(), columns, (i, j) -> result.get(j, i));
    }
  }

  /** This matrix rounded to single precision. */
  public Matrix toFloats() {
    float[] rounded = Matrix.allocate(rows(), columns);
    for (int i = 0; i < rows(); i++) {
      for (int j = 0; j < columns; j++) {
        rounded[i * columns + j] = (float) values[i][j];
      }
    }
    return new Matrix(rows(), columns, rounded);
  }
}
