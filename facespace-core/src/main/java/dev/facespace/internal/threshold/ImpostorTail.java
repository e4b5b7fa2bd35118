package dev.facespace.internal.threshold;

import dev.facespace.internal.bytes.BinaryReader;
import dev.facespace.internal.bytes.BinaryWriter;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.StatUtils;

/**
 * The upper tail of strangers' closeness: what share of them come at least so close. It is kept as
 * the closeness that a half, a quarter, an eighth and so on reach. Immutable.
 */
public final class ImpostorTail {

  /** Down to one in a billion. Stored files hold so many levels. */
  private static final int HALVINGS = 30;

  private static final double LN2 = Math.log(2);

  /** How many of each stranger's best people to learn from. */
  public static final int BEST_PEOPLE = 4;

  /** The least chance that is ever stated. */
  public static final double LEAST = Math.pow(2, -HALVINGS);

  /** Element k is the closeness that a share 2^-k reaches. */
  private final double[] levels;

  private ImpostorTail(double[] levels) {
    this.levels = levels;
  }

  /** Builds a tail from the closeness that is reached after each number of halvings. */
  public static ImpostorTail of(DoubleUnaryOperator levelAfterHalvings) {
    return new ImpostorTail(
        IntStream.rangeClosed(0, HALVINGS)
            .mapToDouble(levelAfterHalvings::applyAsDouble)
            .toArray());
  }

  /**
   * Learns the tail by peaks over a threshold. The number of people that a stranger comes so close
   * to bounds the chance of there being any, and gives more to learn from than the best alone. Past
   * the threshold that number is taken to fall exponentially.
   *
   * @param strangers each face's closeness to its {@link #BEST_PEOPLE}
   * @param people how many different people those faces show; the fewer, the more caution
   */
  public static ImpostorTail fit(List<double[]> strangers, int people) {
    double[] best =
        strangers.stream()
            .flatMapToDouble(Arrays::stream)
            .map(v -> -v)
            .sorted()
            .map(v -> -v)
            .toArray();
    int faces = strangers.size();
    int peaks =
        Math.min(best.length - 1, Math.min(2 * faces, Math.max(30, Math.min(150, 3 * faces / 10))));
    double threshold = best[peaks];
    // A few huge peaks are one person under two names, not strangers.
    double cap = 5 * (best[peaks / 2] - threshold);
    double scale =
        Arrays.stream(best, 0, peaks).map(v -> Math.min(v - threshold, cap)).average().orElse(0);
    // A face that is close to several people is still only one false accept.
    int highest = Math.min(peaks, Math.max(20, faces / 10));
    long distinct = strangers.stream().filter(own -> StatUtils.max(own) >= best[highest]).count();
    double facesPerPeak = Math.min(1, distinct / (highest + 1.0));
    double caution = 1 + 0.75 * Math.exp(-Math.pow(people / 38.0, 2));
    return of(
        k -> {
          double rank = faces * Math.pow(2, -k) / facesPerPeak;
          return rank >= peaks
              ? interpolate(best, Math.min(rank, best.length - 1))
              : threshold + caution * scale * Math.log(peaks / rank);
        });
  }

  private static double interpolate(double[] values, double place) {
    int below = Math.max(0, Math.min((int) place, values.length - 2));
    return values[below] + (place - below) * (values[below + 1] - values[below]);
  }

  /** The share of strangers who come at least this close. */
  public double chance(double closeness) {
    if (closeness <= levels[0]) {
      return 1;
    }
    for (int k = 1; k <= HALVINGS; k++) {
      if (closeness <= levels[k]) {
        return Math.pow(2, 1 - k - (closeness - levels[k - 1]) / (levels[k] - levels[k - 1]));
      }
    }
    return LEAST;
  }

  /** The tail of the best of {@code tries} independent tries, which may be a fraction. */
  public ImpostorTail bestOf(double tries) {
    return of(
        k -> {
          double each = k == 0 ? 1 : -Math.expm1(Math.log1p(-Math.pow(2, -k)) / tries);
          return interpolate(levels, -Math.log(each) / LN2);
        });
  }

  /** The more cautious of two tails at every level. */
  public ImpostorTail orWorse(ImpostorTail other) {
    return of(k -> Math.max(levels[(int) k], other.levels[(int) k]));
  }

  /** The less cautious of two tails at every level. */
  public ImpostorTail orBetter(ImpostorTail other) {
    return of(k -> Math.min(levels[(int) k], other.levels[(int) k]));
  }

  public void write(BinaryWriter out) {
    out.numbers(levels);
  }

  public static ImpostorTail read(BinaryReader in) {
    return new ImpostorTail(in.numbers());
  }
}
