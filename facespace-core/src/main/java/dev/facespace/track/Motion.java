package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.image.Affine;
import dev.facespace.image.Point;

/**
 * Where a face was last seen, and its speed in pixels a second. Immutable.
 *
 * @param measured whether the speed comes from two sightings, or is only a guess of zero
 */
record Motion(double seconds, Face face, double speedX, double speedY, boolean measured) {
  /** The weight of the newest step in the speed. */
  private static final double SMOOTHING = 0.6;

  /** People do not keep their course for longer than this many seconds. */
  private static final double HORIZON = 1;

  static Motion at(Observation seen) {
    return new Motion(seen.seconds(), seen.face(), 0, 0, false);
  }

  /** After another sighting, which is earlier if the face is being followed backwards. */
  Motion then(Observation seen) {
    Point from = face.box().center();
    Point to = seen.box().center();
    double elapsed = seen.seconds() - seconds;
    double weight = measured ? SMOOTHING : 1;
    return new Motion(
        seen.seconds(),
        seen.face(),
        speedX + weight * ((to.x() - from.x()) / elapsed - speedX),
        speedY + weight * ((to.y() - from.y()) / elapsed - speedY),
        true);
  }

  /** The face where it should be at another time. */
  Face expected(double when) {
    double elapsed = Math.max(-HORIZON, Math.min(HORIZON, when - seconds));
    return face.moved(Affine.translation(speedX * elapsed, speedY * elapsed));
  }
}
