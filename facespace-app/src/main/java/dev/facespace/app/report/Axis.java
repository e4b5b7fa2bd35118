package dev.facespace.app.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * One direction of a chart.
 *
 * @param ticks the values that are marked
 * @param shares whether values are written as percentages
 */
record Axis(
    String label,
    double low,
    double high,
    boolean logarithmic,
    List<Double> ticks,
    boolean shares) {
  private static final int MOST_TICKS = 6;

  /** Covers the values, with ticks at round numbers. */
  static Axis linear(String label, DoubleStream values) {
    DoubleSummaryStatistics range = values.summaryStatistics();
    double span = range.getMax() > range.getMin() ? range.getMax() - range.getMin() : 1;
    return spanning(label, range.getMin() - span / 30, range.getMin() + span * 31 / 30);
  }

  /** From zero to a round number above the values. */
  static Axis fromZero(String label, double... values) {
    double most = Arrays.stream(values).filter(value -> value > 0).max().orElse(1);
    double step = step(most);
    return spanning(label, 0, step * Math.ceil(most / step - 1e-6));
  }

  /** From a round number below the shares up to all. */
  static Axis upToAll(String label, double[] shares) {
    double least = Math.min(0.95, Arrays.stream(shares).min().orElseThrow());
    double step = step(1 - least);
    return spanning(label, step * Math.floor(least / step), 1).inPercent();
  }

  /** From one to the largest count, with ticks at whole numbers. */
  static Axis counts(String label, double[] counts) {
    double most = Math.max(2, Arrays.stream(counts).max().orElseThrow());
    if (most > 10) {
      return spanning(label, 0, most);
    }
    List<Double> ticks = DoubleStream.iterate(1, n -> n <= most, n -> n + 1).boxed().toList();
    return new Axis(label, 1, most, false, ticks, false);
  }

  /** Covers the values that are above zero, with equal ratios equally far apart. */
  static Axis logarithmic(String label, double... values) {
    double[] powers = Arrays.stream(values).filter(v -> v > 0).map(Math::log10).toArray();
    int first = (int) Math.floor(Arrays.stream(powers).min().orElse(0) + 1e-6);
    int last = Math.max(first + 1, (int) Math.ceil(Arrays.stream(powers).max().orElse(0) - 1e-6));
    List<Double> ticks = new ArrayList<>();
    for (int power = first; power <= last; power += (last - first) / MOST_TICKS + 1) {
      double tick = Math.pow(10, power);
      ticks.addAll(
          last - first > 2 || power == last ? List.of(tick) : List.of(tick, 2 * tick, 5 * tick));
    }
    return new Axis(label, Math.pow(10, first), Math.pow(10, last), true, ticks, false);
  }

  private static Axis spanning(String label, double low, double high) {
    double step = step(high - low);
    List<Double> ticks =
        LongStream.rangeClosed(
                (long) Math.ceil(low / step - 1e-6), (long) Math.floor(high / step + 1e-6))
            .mapToObj(count -> count * step)
            .toList();
    return new Axis(label, low, high, false, ticks, false);
  }

  /** One, two or five times a power of ten. */
  private static double step(double span) {
    double power = Math.pow(10, Math.floor(Math.log10(span / MOST_TICKS)));
    return DoubleStream.of(1, 2, 5, 10)
        .map(factor -> factor * power)
        .filter(step -> span / step <= MOST_TICKS + 1e-6)
        .findFirst()
        .orElseThrow();
  }

  Axis inPercent() {
    return new Axis(label, low, high, logarithmic, ticks, true);
  }

  /** How far along a value lies, from 0 to 1. Values beyond the ends lie at them. */
  double place(double value) {
    double within = Math.max(low, Math.min(high, value));
    return logarithmic
        ? Math.log(within / low) / Math.log(high / low)
        : (within - low) / (high - low);
  }

  String written(double tick) {
    return shares ? Wording.brief(100 * tick) + "%" : Wording.brief(tick);
  }
}
