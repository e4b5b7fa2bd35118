package dev.facespace.internal;

/** Refuses a setting that is out of its range, with the value and the range. */
public final class Require {
  private Require() {}

  public static int atLeast(String setting, int value, int least) {
    that(value >= least, setting, value, "at least " + least);
    return value;
  }

  /** From {@code least} to {@code most}, inclusive. */
  public static void within(String setting, double value, double least, double most) {
    if (!(value >= least && value <= most)) {
      throw refusal(
          setting, Text.plain(value), "from " + Text.plain(least) + " to " + Text.plain(most));
    }
  }

  public static double share(String setting, double value) {
    that(value > 0 && value <= 1, setting, value, "above 0 and at most 1");
    return value;
  }

  public static void that(boolean legal, String setting, Object value, String range) {
    if (!legal) {
      throw refusal(setting, value, range);
    }
  }

  private static IllegalArgumentException refusal(String setting, Object value, String range) {
    return new IllegalArgumentException(
        "'%s' is %s, but must be %s.".formatted(setting, value, range));
  }
}
