package dev.facespace.track;

/** Picks the moments, out of many, for something that is done at a steady rate. Not thread-safe. */
public final class Pace {
  /** Containers round their times to milliseconds. */
  private static final double ROUNDING = 0.002;

  private final double interval;
  private double next = Double.NEGATIVE_INFINITY;

  Pace(double interval) {
    this.interval = interval;
  }

  /** Ten frames a second, which is all that a {@link Tracker} needs. */
  public static Pace ofTracking() {
    return new Pace(0.1);
  }

  /** Whether this moment is picked. Each picked moment is later than the last. */
  public boolean picks(double seconds) {
    if (seconds < next - ROUNDING) {
      return false;
    }
    // A moment that is a little late does not delay the next, so that the rate comes out right.
    next = (seconds - next < interval * 0.75 ? next : seconds) + interval;
    return true;
  }
}
