package dev.facespace.internal.linalg;

import dev.facespace.internal.linalg.Blas.Transpose;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The inner products of all pairs of some samples, from which those of any selection, about its own
 * mean, follow without the samples. Exact for bytes. Immutable and thread-safe.
 */
public final class Gram {
  /** Up to this many multiplications, floats are multiplied in double precision. */
  private static final double AFFORDABLE_IN_DOUBLE = 4e9;

  /** Products about an arbitrary point, which centring removes. */
  private final double[][] triangle;

  private final Element precision;

  /** Each sample's row of the triangle. */
  private final int[] members;

  private Gram(double[][] triangle, Element precision, int[] members) {
    this.triangle = triangle;
    this.precision = precision;
    this.members = members;
  }

  public static Gram of(Samples samples) {
    int count = samples.count();
    double[][] triangle = InnerProducts.triangle(count);
    Element precision = Element.DOUBLE;
    if (samples.isBytes()) {
      InnerProducts.addExactly(samples, Transpose.A_BT, triangle);
    } else {
      if (0.5 * count * count * samples.dimension() > AFFORDABLE_IN_DOUBLE) {
        precision = Element.FLOAT;
      }
      InnerProducts.add(samples.centered(), Transpose.A_BT, precision, triangle);
    }
    return new Gram(triangle, precision, IntStream.range(0, count).toArray());
  }

  /** The products among the given samples. Nothing is copied. */
  public Gram select(int[] chosen) {
    return new Gram(triangle, precision, IntStream.of(chosen).map(i -> members[i]).toArray());
  }

  /** The Gram matrix of the samples less their mean. */
  public AboutMean centered() {
    return new AboutMean();
  }

  /** The products of one row of the triangle with the first {@code length} samples. */
  private void gather(int member, int length, double[] into) {
    double[] row = triangle[member];
    for (int j = 0; j < length; j++) {
      int other = members[j];
      into[j] = other < row.length ? row[other] : triangle[other][member];
    }
  }

  /** Inner products about the mean m: (x - m)·(y - m) = x·y - x·m - y·m + m·m. */
  public final class AboutMean {
    private final int count = members.length;
    private final double[] withMean = new double[count];
    private final double meanWithMean;

    private AboutMean() {
      double[] row = new double[count];
      for (int i = 0; i < count; i++) {
        gather(members[i], i + 1, row);
        withMean[i] = addBothWays(row, i);
      }
      Arrays.setAll(withMean, i -> withMean[i] / count);
      meanWithMean = Arrays.stream(withMean).sum() / count;
    }

    /** Adds a row of the triangle to the sums of the columns before it, and returns its own sum. */
    private double addBothWays(double[] row, int diagonal) {
      double sum = row[diagonal];
      for (int j = 0; j < diagonal; j++) {
        withMean[j] += row[j];
        sum += row[j];
      }
      return sum;
    }

    /** A Aᵀ. */
    public Symmetric matrix() {
      double[] diagonal = new double[count];
      double uncentered = 0;
      for (int i = 0; i < count; i++) {
        double square = triangle[members[i]][members[i]];
        uncentered += square;
        diagonal[i] = Math.max(0, square - 2 * withMean[i] + meanWithMean);
      }
      double noise =
          uncentered * (precision == Element.FLOAT ? 3e-7 / Math.sqrt(count) : Symmetric.ROUNDING);
      return new Symmetric(
          diagonal,
          noise,
          (i, row) -> {
            gather(members[i], i, row);
            center(row, i, withMean[i]);
          });
    }

    /**
     * The weights of other samples on axes that are combinations of these.
     *
     * @param others a selection from the same samples as this one
     * @param coefficients for each axis, how much of each centred sample it holds
     */
    public Matrix project(Gram others, Matrix coefficients) {
      float[] products = Matrix.allocate(others.members.length, count);
      Strips.forEach(
          others.members.length,
          128,
          (from, to) -> {
            double[] row = new double[count];
            for (int i = from; i < to; i++) {
              gather(others.members[i], count, row);
              double sum = 0;
              for (double product : row) {
                sum += product;
              }
              center(row, count, sum / count);
              for (int j = 0; j < count; j++) {
                products[i * count + j] = (float) row[j];
              }
            }
          });
      return new Matrix(others.members.length, count, products).timesTransposed(coefficients);
    }

    private void center(double[] row, int length, double rowWithMean) {
      double constant = meanWithMean - rowWithMean;
      for (int j = 0; j < length; j++) {
        row[j] += constant - withMean[j];
      }
    }
  }
}
