package dev.facespace.app.video;

/**
 * Tells when a decoder is too slow for its live source. A decoder that has to wait for a packet has
 * caught up, so the backlog is the time that it has lost since its last wait.
 */
final class Backlog {
  /** A read that takes longer than this many nanoseconds has waited for the source. */
  private static final long WAIT = 5_000_000;

  private static final double LONG = 1;

  private long caughtUpAt = System.nanoTime();
  private double videoThen;

  void noteWait(long nanos, double videoSeconds) {
    if (nanos > WAIT) {
      caughtUpAt = System.nanoTime();
      videoThen = videoSeconds;
    }
  }

  boolean isLong(double videoSeconds) {
    return (System.nanoTime() - caughtUpAt) / 1e9 - (videoSeconds - videoThen) > LONG;
  }
}
