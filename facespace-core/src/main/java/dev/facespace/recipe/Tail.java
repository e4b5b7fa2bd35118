package dev.facespace.recipe;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/**
 * The upper tail of strangers' closeness: what share of them come at least so close. It is kept as
 * the closeness that a half, a quarter, an eighth and so on reach. Immutable.
 */
final class Tail {
  private static final int HALVINGS = 30;
  private static final double LN2 = Math.log(2);

  /** A level is read off the data while this many values lie above it. */
  private static final int SUPPORT = 12;

  /** Element k is the closeness that a share 2^-k reaches. */
  private final double[] levels;

  private Tail(double[] levels) {
    this.levels = levels;
  }

  /** Builds a tail from the closeness that is reached after each number of halvings. */
  static Tail of(DoubleUnaryOperator levelAfterHalvings) {
    return new Tail(
        IntStream.rangeClosed(0, HALVINGS)
            .mapToDouble(levelAfterHalvings::applyAsDouble)
            .toArray());
  }

  /** Learns the tail from strangers' best closeness, who were so many different people. */
  static Tail fit(double[] closeness, int people) {
    double[] sorted = closeness.clone();
    Arrays.sort(sorted);
    int count = sorted.length;
    double last = Math.max(1, Math.log((double) count / SUPPORT) / LN2);
    double first = Math.max(0.5, last - 3);
    double slope = (quantile(sorted, last) - quantile(sorted, first)) / (last - first);
    double doubt = 1 + 2 / Math.sqrt(people);
    return of(
        k -> {
          double wanted = k * doubt;
          return wanted <= last
              ? quantile(sorted, wanted)
              : quantile(sorted, last) + slope * (wanted - last);
        });
  }

  private static double quantile(double[] sorted, double halvings) {
    return interpolate(sorted, (1 - Math.pow(2, -halvings)) * (sorted.length - 1));
  }

  private static double interpolate(double[] values, double place) {
    int below = Math.max(0, Math.min((int) place, values.length - 2));
    return values[below] + (place - below) * (values[below + 1] - values[below]);
  }

  /** The share of strangers who come at least this close. */
  double chance(double closeness) {
    if (closeness <= levels[0]) {
      return 1;
    }
    for (int k = 1; k <= HALVINGS; k++) {
      if (closeness <= levels[k]) {
        return Math.pow(2, 1 - k - (closeness - levels[k - 1]) / (levels[k] - levels[k - 1]));
      }
    }
    return Math.pow(2, -HALVINGS);
  }

  /** The tail of the best of {@code tries} independent tries, which may be a fraction. */
  Tail bestOf(double tries) {
    return of(
        k -> {
          double each = k == 0 ? 1 : -Math.expm1(Math.log1p(-Math.pow(2, -k)) / tries);
          return interpolate(levels, -Math.log(each) / LN2);
        });
  }

  /** The more cautious of two tails at every level. */
  Tail orWorse(Tail other) {
    return of(k -> Math.max(levels[(int) k], other.levels[(int) k]));
  }

  void write(Encoder out) {
    out.numbers(levels);
  }

  static Tail read(Decoder in) {
    return new Tail(in.numbers());
  }
}
