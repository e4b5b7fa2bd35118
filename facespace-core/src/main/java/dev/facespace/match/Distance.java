package dev.facespace.match;

/**
 * How unlike two vectors of the same length are; lower is more alike. An implementation must be
 * thread-safe and never return NaN.
 */
@FunctionalInterface
public interface Distance {
  /** The length of the difference. */
  Distance EUCLIDEAN = BuiltInDistance.EUCLIDEAN;

  /** One less the cosine of the angle, from 0 to 2. A vector of zeros is at 1 from everything. */
  Distance COSINE = BuiltInDistance.COSINE;

  /** The sum of the absolute differences. */
  Distance L1 = BuiltInDistance.L1;

  /** The sum of (a - b)² / (|a| + |b|): the usual form for histograms, and defined for any sign. */
  Distance CHI_SQUARE = BuiltInDistance.CHI_SQUARE;

  /** The inner product with its sign changed, so that the largest product is the nearest. */
  Distance NEGATED_INNER_PRODUCT = BuiltInDistance.NEGATED_INNER_PRODUCT;

  double between(float[] a, float[] b);

  /**
   * The Euclidean distance with each axis measured in its own standard deviations. An axis with no
   * variance is left out.
   */
  static Distance mahalanobis(double[] variances) {
    return new Mahalanobis(variances);
  }
}
