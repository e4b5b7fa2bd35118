package dev.facespace.match;

import dev.facespace.internal.Require;

/** The Mahalanobis distance for axes that are uncorrelated, as principal components are. */
final class Mahalanobis implements Distance, Geometry.Euclidean {
  /** One over each axis's standard deviation. */
  private final double[] scales;

  Mahalanobis(double[] variances) {
    scales = new double[variances.length];
    for (int j = 0; j < scales.length; j++) {
      Require.that(variances[j] >= 0, "variance", variances[j], "at least 0");
      scales[j] = variances[j] > 0 ? 1 / Math.sqrt(variances[j]) : 0;
    }
  }

  @Override
  public void map(float[] vector, double[] into) {
    BuiltInDistance.requireLength(vector.length, scales.length);
    for (int j = 0; j < into.length; j++) {
      into[j] = vector[j] * scales[j];
    }
  }

  @Override
  public double between(float[] a, float[] b) {
    BuiltInDistance.requireLength(a.length, scales.length);
    BuiltInDistance.requireLength(b.length, scales.length);
    double sum = 0;
    for (int j = 0; j < scales.length; j++) {
      double difference = ((double) a[j] - b[j]) * scales[j];
      sum += difference * difference;
    }
    return Math.sqrt(sum);
  }
}
