package dev.facespace.internal.linalg;

import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Sample;
import dev.facespace.linalg.Samples;
import java.util.Arrays;

/**
 * The matrix A whose rows are samples less a centre. It is a view: the subtraction happens as the
 * rows are read. Immutable and thread-safe.
 */
public final class Centered extends RowSource {
  /** The share of the trace below which products in single precision lose an eigenvalue. */
  public static final double SINGLE_ROUNDING = 1e-7;

  private static final int PRODUCTS_IN_A_FIT = 20;

  /** The iteration's width and tolerance, which keep eigenvalues within 1e-4. */
  private static final int BLOCK = 48;

  private static final double TOLERANCE = 5e-3;

  final Samples samples;
  private final double[] center;
  private final double[] shift;
  private final float[] roundedShift;

  public Centered(Samples samples, double[] center) {
    this.samples = samples;
    this.center = center;
    shift = center.clone();
    roundedShift = new float[shift.length];
    for (int j = 0; samples.count() > 0 && j < shift.length; j++) {
      shift[j] -= samples.origin()[j];
      roundedShift[j] = (float) shift[j];
    }
  }

  public double[] center() {
    return center.clone();
  }

  @Override
  public int rows() {
    return samples.count();
  }

  @Override
  public int columns() {
    return center.length;
  }

  /** A copy of one row. */
  public double[] row(int row) {
    double[] values = new double[columns()];
    read(row, 0, values.length, values);
    return values;
  }

  /** Each row's inner product with each axis: A Bᵀ. */
  public Matrix project(Matrix axes) {
    Products.requireEqual(axes.columns(), columns());
    return axes.rows() > 0 && ByteProducts.suits(samples, axes.rows())
        ? new ByteProducts(this, ByteProducts.FINE).project(axes)
        : Products.timesTransposed(this, new MatrixRows(axes));
  }

  /** One weighted sum of the rows for each row of coefficients: C A. */
  public Matrix combine(Matrix coefficients) {
    Products.requireEqual(coefficients.columns(), rows());
    return coefficients.rows() > 0 && ByteProducts.suits(samples, coefficients.rows())
        ? new ByteProducts(this, ByteProducts.FINE).combine(coefficients)
        : Products.times(coefficients, this);
  }

  /** Rows times the scatter matrix, without forming it: (V Aᵀ) A. */
  public Matrix timesScatter(Matrix rows) {
    // An iteration makes many such products, which together repay loading the integer library.
    if (ByteProducts.suits(samples, PRODUCTS_IN_A_FIT * rows.rows())) {
      ByteProducts products = new ByteProducts(this, ByteProducts.COARSE);
      return products.combine(products.project(rows).transposed());
    }
    return combine(project(rows).transposed());
  }

  /**
   * The scatter matrix's leading eigenpairs, by iteration on the samples themselves.
   *
   * @param trace the result of {@link #sumOfSquares}
   */
  public Eigenpairs leadingEigenpairs(Cutoff wanted, double trace) {
    Krylov krylov =
        new Krylov(
            columns(),
            rows -> DoubleMatrix.of(timesScatter(rows.toFloats())),
            SINGLE_ROUNDING * trace);
    return krylov.leading(wanted, BLOCK, TOLERANCE);
  }

  /** Each row's squared distance from the centre. */
  public double[] squaredLengths() {
    double[] lengths = new double[rows()];
    Strips.forEach(
        rows(),
        64,
        (from, to) -> {
          float[] values = new float[columns()];
          for (int i = from; i < to; i++) {
            read(i, 0, values.length, values);
            lengths[i] = Vectors.dot(values, values);
          }
        });
    return lengths;
  }

  /** The trace of AᵀA. */
  public double sumOfSquares() {
    return Arrays.stream(squaredLengths()).sum();
  }

  @Override
  void read(int row, int column, int length, float[] into) {
    Sample sample = samples.rows()[row];
    if (sample.isBytes()) {
      byte[] bytes = sample.bytes();
      for (int j = 0; j < length; j++) {
        into[j] = (bytes[column + j] & 0xff) - roundedShift[column + j];
      }
    } else {
      float[] floats = sample.floats();
      for (int j = 0; j < length; j++) {
        into[j] = (float) (floats[column + j] - shift[column + j]);
      }
    }
  }

  private void read(int row, int column, int length, double[] into) {
    Sample sample = samples.rows()[row];
    boolean bytes = sample.isBytes();
    for (int j = 0; j < length; j++) {
      double value = bytes ? sample.bytes()[column + j] & 0xff : sample.floats()[column + j];
      into[j] = value - shift[column + j];
    }
  }

  /** Fills a block of floats or of doubles. */
  @Override
  void copyTo(Block block, int row, int column) {
    if (block.type() == Element.FLOAT) {
      super.copyTo(block, row, column);
      return;
    }
    double[] values = new double[block.columns()];
    for (int i = 0; i < block.rows(); i++) {
      read(row + i, column, values.length, values);
      block.put(i, values, 0);
    }
  }
}
