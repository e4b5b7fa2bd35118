package dev.facespace.track;

import dev.facespace.detect.Face;
import dev.facespace.detect.Framing;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.Optional;

/**
 * A face in one frame, with what can be told of it without a network. Immutable.
 *
 * @param found when a finder last placed the face; since then it has only been shifted
 * @param upright the aligned face at that time
 * @param square the pixels in its box at that time
 */
record Observation(
    double seconds, Image frame, Face face, double found, Patch upright, Patch square) {

  /** The network's framing at the size of a patch. */
  private static final Framing SMALL = Framing.EMBEDDING.withSize(new Size(Patch.SIDE, Patch.SIDE));

  /** A face wider than this, in pixels, is recognised no better. */
  private static final double AMPLE_WIDTH = 80;

  /** Two observations that correlate less than this may be of different people. */
  private static final double STEADY = 0.8;

  /** Pixels that correlate this well are the same face, merely shifted. */
  private static final double SHIFTED = 0.92;

  /** How far a shifted face is sought around where it is expected, in a patch's pixels. */
  private static final int REACH = 6;

  /** A face that a finder has just placed. */
  static Observation of(double seconds, Image frame, Face face) {
    Patch upright = new Patch(SMALL.crop(frame, face));
    return new Observation(
        seconds, frame, face, seconds, upright, new Patch(view(frame, area(face.box(), 0), 0)));
  }

  /** This face in another frame, if it is near the expected place and has hardly changed. */
  Optional<Observation> shifted(double when, Image other, Box expected) {
    Box area = area(expected, REACH);
    Image view = view(other, area, REACH);
    byte[] grey = view.toGrey().pixels();
    double best = SHIFTED;
    Optional<Point> place = Optional.empty();
    for (int top = 0; top <= 2 * REACH; top++) {
      for (int left = 0; left <= 2 * REACH; left++) {
        double correlation = square.correlation(grey, view.width(), left, top);
        if (correlation > best) {
          best = correlation;
          place = Optional.of(new Point(left - REACH, top - REACH));
        }
      }
    }
    double scale = area.width() / view.width();
    return place
        .map(
            at ->
                Affine.translation(
                    expected.x() - box().x() + scale * at.x(),
                    expected.y() - box().y() + scale * at.y()))
        .map(shift -> new Observation(when, other, face.moved(shift), found, upright, square));
  }

  private static Box area(Box face, int margin) {
    double side = FaceLocator.side(face) * (Patch.SIDE + 2 * margin) / Patch.SIDE;
    return Box.around(face.center(), side, side);
  }

  /** Cropping first spares the frame a pyramid of all its pixels. */
  private static Image view(Image frame, Box area, int margin) {
    return frame.crop(area).resize(new Size(Patch.SIDE + 2 * margin, Patch.SIDE + 2 * margin));
  }

  Box box() {
    return face.box();
  }

  /** Whether a finder placed the face in this very frame, so that it is aligned exactly. */
  boolean isExact() {
    return found == seconds;
  }

  /** Whether the pixels changed as little as one face's do from frame to frame. */
  boolean resembles(Observation other) {
    return upright.correlation(other.upright) >= STEADY;
  }

  /**
   * From 0 to 1: high for a large, frontal, whole and certain face. It does not depend on any
   * gallery, so choosing observations by it gives a stranger no extra tries.
   */
  double quality() {
    double longer = FaceLocator.side(box());
    double whole = Math.min(box().width(), box().height()) / Math.max(1, longer);
    return face.confidence() * Math.min(1, longer / AMPLE_WIDTH) * whole * whole * frontal();
  }

  /** In a turned head the nose leaves the middle of the eyes. */
  private double frontal() {
    if (face.landmarks().isEmpty()) {
      return 1;
    }
    Affine level = SMALL.transform(face);
    double[] across = face.landmarks().stream().mapToDouble(p -> level.apply(p).x()).toArray();
    double right = across[0];
    double left = across[1];
    double nose = across[2];
    double turn = (2 * nose - right - left) / Math.max(1, left - right);
    return 1 / (1 + 4 * turn * turn);
  }
}
