package dev.facespace.internal.linalg;

import java.util.Arrays;

/**
 * Eigenvalues, largest first, with their unit eigenvectors, one a row. Immutable and thread-safe.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record Eigenpairs(double[] values, DoubleMatrix vectors) {

  static Eigenpairs none(int size) {
    return new Eigenpairs(new double[0], DoubleMatrix.of(0, size, (i, j) -> 0));
  }

  public int count() {
    return values.length;
  }

  public double value(int i) {
    return values[i];
  }

  /** The pairs whose eigenvalues exceed a floor. */
  public Eigenpairs above(double floor) {
    return range(0, Cutoff.ALL.among(values, floor));
  }

  /** All but the first pairs, or none if there are no more. */
  public Eigenpairs withoutFirst(int dropped) {
    return range(Math.min(dropped, count()), count());
  }

  private Eigenpairs range(int from, int to) {
    return new Eigenpairs(Arrays.copyOfRange(values, from, to), vectors.rows(from, to));
  }
}
