package dev.facespace.network;

import java.util.List;

/**
 * How a network wants its pixels: each value of 0 to 255 becomes {@code (value - mean) / divisor}.
 *
 * @param means one for each of the network's three channels; a grey network takes the first
 * @param divisors likewise
 * @param blueFirst whether the channels are blue, green, red and not red, green, blue
 */
public record PixelScaling(List<Double> means, List<Double> divisors, boolean blueFirst) {
  /** Pixels from −1 to 1, as most face networks take them. */
  public static final PixelScaling SIGNED = of(127.5, 127.5);

  public PixelScaling {
    means = List.copyOf(means);
    divisors = List.copyOf(divisors);
    if (means.size() != 3 || !means.stream().allMatch(Double::isFinite)) {
      throw new IllegalArgumentException("The means must be three finite numbers, not " + means);
    }
    if (divisors.size() != 3 || !divisors.stream().allMatch(d -> d > 0 && Double.isFinite(d))) {
      throw new IllegalArgumentException(
          "The divisors must be three numbers above 0, not " + divisors);
    }
  }

  /** The same mean and divisor for red, green and blue, in that order. */
  public static PixelScaling of(double mean, double divisor) {
    return new PixelScaling(List.of(mean, mean, mean), List.of(divisor, divisor, divisor), false);
  }

  /** The scaled value of each of a channel's 256 levels. */
  float[] levels(int channel) {
    double mean = means.get(channel);
    double divisor = divisors.get(channel);
    float[] levels = new float[256];
    for (int level = 0; level < levels.length; level++) {
      levels[level] = (float) ((level - mean) / divisor);
    }
    return levels;
  }
}
