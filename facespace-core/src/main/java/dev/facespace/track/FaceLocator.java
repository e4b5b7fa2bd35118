package dev.facespace.track;

import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Comparator;
import java.util.Optional;

/** Finds a known face again in another frame, by the cheapest means that will do. Thread-safe. */
record FaceLocator(Detector detector, FaceFinder finder) {
  /** Seconds for which a face may be followed by its pixels alone. */
  private static final double LONGEST_SHIFT = 1;

  /** A lost face is sought in a square this many faces wide, which covers a brisk step. */
  private static final double REACH = 4;

  /** That square is scaled to this, which leaves the face 48 pixels: enough for a finder. */
  private static final Size SURROUNDINGS = new Size(192, 192);

  /** A face does not grow or shrink by more than this factor from one observation to the next. */
  private static final double GROWTH = 1.6;

  /**
   * The last observation shifted, if the face has hardly changed since it was found not long ago.
   * Otherwise the face that is where this one is expected, or else the nearest of its size.
   */
  Optional<Observation> find(Observation last, Motion motion, double seconds, Image frame) {
    Face expected = motion.expected(seconds);
    Optional<Observation> shifted =
        Math.abs(seconds - last.found()) < LONGEST_SHIFT
            ? last.shifted(seconds, frame, expected.box())
            : Optional.empty();
    return shifted.or(
        () ->
            check(expected, frame)
                .or(() -> around(expected.box(), frame))
                .map(face -> Observation.of(seconds, frame, face)));
  }

  /** The face that is where this one is expected. */
  Optional<Face> check(Face expected, Image frame) {
    return detector.refine(frame, expected).filter(face -> ofLikeSize(face.box(), expected.box()));
  }

  private Optional<Face> around(Box expected, Image frame) {
    double reach = REACH * side(expected);
    Box area = Box.around(expected.center(), reach, reach);
    Affine toView =
        Affine.translation(-area.x(), -area.y()).then(Affine.scaling(SURROUNDINGS.width() / reach));
    return finder.find(frame.warp(toView, SURROUNDINGS)).stream()
        .map(face -> face.moved(toView.inverse()))
        .filter(face -> ofLikeSize(face.box(), expected))
        .filter(face -> Box.of(frame.size()).contains(face.box().center()))
        .min(Comparator.comparingDouble(face -> face.box().center().distanceTo(expected.center())));
  }

  static boolean ofLikeSize(Box one, Box other) {
    return side(one) < GROWTH * side(other) && side(other) < GROWTH * side(one);
  }

  /** The frame's edge may have clipped the other side. */
  static double side(Box box) {
    return Math.max(box.width(), box.height());
  }
}
