package dev.facespace.match;

/**
 * How unlike two vectors of the same length are; lower is more alike. An implementation must be
 * thread-safe and never return NaN.
 */
@FunctionalInterface
public interface Distance {
  /** The length of the difference. */
  Distance EUCLIDEAN = Metric.EUCLIDEAN;

  /** One less the cosine of the angle, from 0 to 2. A vector of zeros is at 1 from everything. */
  Distance COSINE = Metric.COSINE;

  /** The sum of the absolute differences. */
  Distance L1 = Metric.L1;

  /** The sum of (a - b)² / (|a| + |b|): the usual form for histograms, and defined for any sign. */
  Distance CHI_SQUARE = Metric.CHI_SQUARE;

  /** The inner product with its sign changed, so that the largest product is the nearest. */
  Distance NEGATED_INNER_PRODUCT = Metric.NEGATED_INNER_PRODUCT;

  double between(float[] a, float[] b);

  /**
   * The Euclidean distance with each axis measured in its own standard deviations. An axis with no
   * variance is left out.
   */
  static Distance mahalanobis(double[] variances) {
    return new Mahalanobis(variances);
  }
}
