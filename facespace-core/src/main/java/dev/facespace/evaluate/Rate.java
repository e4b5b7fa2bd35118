package dev.facespace.evaluate;

import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;

/** So many out of so many. */
public record Rate(long count, long total) {
  /** The normal deviate of a 95% interval. */
  private static final double Z = 1.959964;

  /** The share of items that pass a test. */
  static <T> Rate of(List<T> items, Predicate<T> test) {
    return new Rate(items.stream().filter(test).count(), items.size());
  }

  /** From 0 to 1; 0 out of nothing is 0. */
  public double share() {
    return total == 0 ? 0 : (double) count / total;
  }

  /** The lower end of Wilson's 95% interval. */
  public double low() {
    return count == 0 ? 0 : wilson(-Z);
  }

  /** The upper end of Wilson's 95% interval. */
  public double high() {
    return count == total ? 1 : wilson(Z);
  }

  private double wilson(double z) {
    return (count + z * z / 2 + z * Math.sqrt(count * (1 - share()) + z * z / 4)) / (total + z * z);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "%.1f%% (%d of %d)", 100 * share(), count, total);
  }
}
