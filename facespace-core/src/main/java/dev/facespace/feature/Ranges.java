package dev.facespace.feature;

import java.math.BigDecimal;

/** Checks and prints the extractors' settings. */
final class Ranges {
  private Ranges() {}

  /** Refuses a value outside {@code least} to {@code most}, inclusive. */
  static void require(String setting, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw new IllegalArgumentException(
          "%s is %s, but must be from %s to %s."
              .formatted(setting, text(value), text(least), text(most)));
    }
  }

  /** A number with no needless zeros. */
  static String text(double value) {
    return Double.isFinite(value)
        ? BigDecimal.valueOf(value).stripTrailingZeros().toPlainString()
        : String.valueOf(value);
  }
}
