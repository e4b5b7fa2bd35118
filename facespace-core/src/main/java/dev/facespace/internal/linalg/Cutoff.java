package dev.facespace.internal.linalg;

/**
 * How many leading eigenpairs to find: the fewest whose eigenvalues reach {@code sum}, and at most
 * {@code count}.
 */
public record Cutoff(int count, double sum) {
  /** Every eigenpair that is not lost in rounding. */
  public static final Cutoff ALL = atMost(Integer.MAX_VALUE);

  public static Cutoff atMost(int count) {
    return new Cutoff(count, Double.POSITIVE_INFINITY);
  }

  /** Whether the count alone decides. */
  public boolean isCount() {
    return sum == Double.POSITIVE_INFINITY;
  }

  boolean isMetBy(Eigenpairs pairs) {
    double reached = 0;
    for (double value : pairs.values()) {
      reached += value;
    }
    return pairs.count() >= count || reached >= sum;
  }

  /** How many of these eigenvalues, largest first, are wanted and greater than the noise. */
  int among(double[] values, double noise) {
    int kept = 0;
    double reached = 0;
    while (kept < Math.min(count, values.length) && reached < sum && values[kept] > noise) {
      reached += values[kept++];
    }
    return kept;
  }
}
