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
  private static final double AGILITY = 0.6;

  /** People do not keep their course for longer than this many seconds. */
  private static final double HORIZON = 1;

  static Motion at(Look look) {
    return new Motion(look.seconds(), look.face(), 0, 0, false);
  }

  /** After another sighting, which is earlier if the face is being followed backwards. */
  Motion then(Look look) {
    Point from = face.box().center();
    Point to = look.box().center();
    double elapsed = look.seconds() - seconds;
    double weight = measured ? AGILITY : 1;
    return new Motion(
        look.seconds(),
        look.face(),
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
