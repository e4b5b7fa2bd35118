package dev.facespace.network;

import dev.facespace.internal.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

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

  /**
   * Reads {@code ORDER:MEAN:DIVISOR}, such as {@code rgb:127.5:128} or {@code bgr:104,117,123:1}.
   */
  public static PixelScaling parse(String text) {
    String[] parts = text.toLowerCase(Locale.ROOT).split(":", -1);
    String numbers = "-?\\d+(\\.\\d+)?((,-?\\d+(\\.\\d+)?){2})?";
    if (!String.join(":", parts).matches("(rgb|bgr):" + numbers + ":" + numbers)) {
      throw new IllegalArgumentException(
          "'%s' is not of the form ORDER:MEAN:DIVISOR, such as rgb:127.5:128 or bgr:104,117,123:1."
              .formatted(text));
    }
    return new PixelScaling(threeOf(parts[1]), threeOf(parts[2]), parts[0].equals("bgr"));
  }

  private static List<Double> threeOf(String numbers) {
    List<Double> given = Arrays.stream(numbers.split(",")).map(Double::valueOf).toList();
    return given.size() == 1 ? Collections.nCopies(3, given.get(0)) : given;
  }

  /** The form that {@link #parse} reads. */
  @Override
  public String toString() {
    return (blueFirst ? "bgr:" : "rgb:") + text(means) + ":" + text(divisors);
  }

  private static String text(List<Double> numbers) {
    return numbers.stream().map(Text::plain).collect(Collectors.joining(","));
  }
}
