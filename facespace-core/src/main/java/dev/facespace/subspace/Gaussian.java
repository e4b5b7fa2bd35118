package dev.facespace.subspace;

import dev.facespace.FacespaceException;
import dev.facespace.internal.Require;
import dev.facespace.internal.linalg.Cutoff;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Eigenpairs;
import dev.facespace.internal.linalg.Scatter;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * A normal distribution with a full covariance matrix K, for up to a few thousand dimensions. Each
 * variance is raised by one part in 10¹⁰, so that samples on a line or at a single point still give
 * finite answers. Immutable and thread-safe.
 */
public final class Gaussian {
  /** The share of each variance that is added to it: far below the precision of a float. */
  private static final double RIDGE = 1e-10;

  /** Its covariance then takes 512 MB. */
  private static final int LARGEST_DIMENSION = 8192;

  private final double[] mean;
  private final Symmetric covariance;

  /** Rows that turn a difference from the mean into independent values of variance 1. */
  private final DoubleMatrix whitening;

  private final double logDeterminant;

  private Gaussian(double[] mean, Symmetric given) {
    int size = mean.length;
    double typical = given.trace() > 0 ? given.trace() / size : 1;
    this.mean = mean;
    covariance =
        given.plusDiagonal(j -> RIDGE * (given.diagonal(j) > 0 ? given.diagonal(j) : typical));
    // Correlations are decomposed, not covariances, so that no column's unit costs another digits.
    double[] spread =
        IntStream.range(0, size).mapToDouble(j -> Math.sqrt(covariance.diagonal(j))).toArray();
    Eigenpairs pairs = covariance.scaled(j -> 1 / spread[j]).leadingEigenpairs(Cutoff.ALL);
    if (pairs.count() < size) {
      throw new IllegalArgumentException(
          "The covariance has a negative eigenvalue; it must have none.");
    }
    whitening =
        DoubleMatrix.of(
            size,
            size,
            (k, j) -> pairs.vectors().get(k, j) / (Math.sqrt(pairs.value(k)) * spread[j]));
    logDeterminant =
        IntStream.range(0, size)
            .mapToDouble(j -> Math.log(pairs.value(j)) + 2 * Math.log(spread[j]))
            .sum();
  }

  /** The most likely Gaussian for the samples. Its covariance divides by N. */
  public static Gaussian fit(Samples samples) {
    if (samples.dimension() > LARGEST_DIMENSION) {
      throw new FacespaceException(
          "A Gaussian takes up to %d values a sample, not %d. Reduce them with Pca first."
              .formatted(LARGEST_DIMENSION, samples.dimension()));
    }
    Scatter scatter = Scatter.of(samples);
    return new Gaussian(
        scatter.mean(), scatter.matrix().scaled(j -> 1 / Math.sqrt(samples.count())));
  }

  /** The Gaussian with this mean and this symmetric covariance. */
  public static Gaussian of(double[] mean, double[][] covariance) {
    int size = mean.length;
    boolean valid =
        covariance.length == size && Arrays.stream(covariance).allMatch(row -> row.length == size);
    for (int i = 0; valid && i < size; i++) {
      valid = Double.isFinite(mean[i]) && covariance[i][i] >= 0;
      for (int j = 0; j <= i; j++) {
        double tolerance = 1e-6 * Math.sqrt(covariance[i][i] * covariance[j][j]);
        valid &= Math.abs(covariance[i][j] - covariance[j][i]) <= tolerance;
      }
    }
    if (!valid) {
      throw new IllegalArgumentException(
          "The covariance must be a symmetric matrix of %d x %d with no negative variance, and every value finite."
              .formatted(size, size));
    }
    return new Gaussian(
        mean.clone(), Symmetric.of(DoubleMatrix.of(size, size, (i, j) -> covariance[i][j])));
  }

  public double[] mean() {
    return mean.clone();
  }

  /** The Mahalanobis distance from the mean: the root of (x - m)ᵀK⁻¹(x - m). */
  public double mahalanobis(double... point) {
    if (point.length != mean.length || !Arrays.stream(point).allMatch(Double::isFinite)) {
      throw new IllegalArgumentException(
          "The point has %d values; it must have %d, all finite."
              .formatted(point.length, mean.length));
    }
    double squares = 0;
    for (int k = 0; k < mean.length; k++) {
      double weight = 0;
      for (int j = 0; j < mean.length; j++) {
        weight += whitening.get(k, j) * (point[j] - mean[j]);
      }
      squares += weight * weight;
    }
    return Math.sqrt(squares);
  }

  public double mahalanobis(float[] point) {
    return mahalanobis(widened(point));
  }

  public double logDensity(double... point) {
    return -(Math.pow(mahalanobis(point), 2) + logDeterminant + mean.length * Math.log(2 * Math.PI))
        / 2;
  }

  public double logDensity(float[] point) {
    return logDensity(widened(point));
  }

  public double density(double... point) {
    return Math.exp(logDensity(point));
  }

  public double density(float[] point) {
    return density(widened(point));
  }

  /**
   * Where the squared Mahalanobis distance equals {@code c}. The axes are K's eigenvectors, with
   * half-lengths √(c λ).
   */
  public Ellipse contour(double c) {
    Require.that(c >= 0 && Double.isFinite(c), "c", c, "at least 0");
    // Adding a multiple of I keeps the eigenvectors, and lifts the faintest out of the noise.
    double lift = 10 * covariance.noise();
    Eigenpairs pairs = covariance.plusDiagonal(j -> lift).leadingEigenpairs(Cutoff.ALL);
    Matrix signed = pairs.vectors().toFloats().withFixedSigns();
    double[] halfLengths =
        Arrays.stream(pairs.values())
            .map(value -> Math.sqrt(c * Math.max(0, value - lift)))
            .toArray();
    return new Ellipse(mean, DoubleMatrix.of(signed), halfLengths);
  }

  private static double[] widened(float[] point) {
    return IntStream.range(0, point.length).mapToDouble(j -> point[j]).toArray();
  }
}
