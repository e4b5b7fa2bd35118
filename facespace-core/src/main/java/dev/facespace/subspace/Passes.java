package dev.facespace.subspace;

import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;

/** The passes that follow a survey, when its sums did not fit in memory. */
final class Passes {
  private Passes() {}

  /** The rows times the scatter matrix, which is never formed. */
  static DoubleMatrix timesScatter(Batches batches, double[] mean, DoubleMatrix rows) {
    double[][] product = batches.total(new TimesScatter(mean, rows.toFloats()));
    return DoubleMatrix.of(rows.rows(), rows.columns(), (i, j) -> product[i][j]);
  }

  /** The sums of the samples' weights in a subspace. */
  static Sums sumsOfWeights(Batches batches, Subspace subspace) {
    return batches.total(new SumsOfWeights(subspace));
  }

  private static final class TimesScatter implements Tally<double[][]> {
    private static final long serialVersionUID = 1L;

    private final double[] mean;
    private final Matrix rows;

    TimesScatter(double[] mean, Matrix rows) {
      this.mean = mean;
      this.rows = rows;
    }

    @Override
    public double[][] zero() {
      return new double[rows.rows()][rows.columns()];
    }

    @Override
    public void add(double[][] total, Samples samples, int[] labels) {
      Matrix product = samples.about(mean).timesScatter(rows);
      for (int i = 0; i < total.length; i++) {
        float[] row = product.row(i);
        for (int j = 0; j < row.length; j++) {
          total[i][j] += row[j];
        }
      }
    }

    @Override
    public void merge(double[][] total, double[][] other) {
      for (int i = 0; i < total.length; i++) {
        for (int j = 0; j < total[i].length; j++) {
          total[i][j] += other[i][j];
        }
      }
    }
  }

  private record SumsOfWeights(Subspace subspace) implements Tally<Sums> {
    @Override
    public Sums zero() {
      return new Sums();
    }

    @Override
    public void add(Sums total, Samples samples, int[] labels) {
      total.add(Samples.of(subspace.project(samples)), labels);
    }

    @Override
    public void merge(Sums total, Sums other) {
      total.merge(other);
    }
  }
}
