package dev.facespace.app.video;

import java.util.OptionalDouble;

/**
 * Turns frames' stamps into seconds from the start that always rise. Where a stamp is missing or
 * falls back, as in recordings that were joined end to end, the frame follows on the last.
 */
final class Timeline {
  private static final double USUAL_LENGTH = 0.04;
  private static final double LEAST_STEP = 0.001;

  /** A stamp that falls back by more than this many seconds starts a new clock. */
  private static final double RESTART = 0.5;

  private OptionalDouble origin;
  private double seconds = -LEAST_STEP;
  private double end;

  /** With no origin, the first frame's stamp is zero. */
  Timeline(OptionalDouble origin) {
    this.origin = origin;
  }

  /** Moves on to a frame, whose length is 0 if it is not known. */
  void advance(OptionalDouble stamp, double length) {
    double time = end;
    if (stamp.isPresent()) {
      if (origin.isEmpty() || stamp.getAsDouble() - origin.getAsDouble() < seconds - RESTART) {
        origin = OptionalDouble.of(stamp.getAsDouble() - end);
      }
      time = stamp.getAsDouble() - origin.getAsDouble();
    }
    seconds = Math.max(time, seconds + LEAST_STEP);
    end = seconds + (length > 0 ? length : USUAL_LENGTH);
  }

  double seconds() {
    return seconds;
  }

  double end() {
    return end;
  }
}
