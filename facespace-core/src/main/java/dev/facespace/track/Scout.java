package dev.facespace.track;

import dev.facespace.detect.BlazeFace;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Finds faces in a frame: everywhere, which is slow, or where one is expected. Thread-safe. */
final class Scout {
  /** A small video is searched for faces as small as this share of its side, but no smaller. */
  private static final double SMALL_SHARE = 1 / 30.0;

  private static final int SMALLEST = 14;

  /** The surroundings of a lost face: a square this many faces wide, scaled to so many pixels. */
  private static final double REACH = 4;

  private static final Size SURROUNDINGS = new Size(192, 192);

  /** A face does not grow or shrink by more than this factor from one look to the next. */
  private static final double GROWTH = 1.6;

  private final Optional<FaceFinder> finder;

  Scout(Optional<FaceFinder> finder) {
    this.finder = finder;
  }

  List<Face> search(Image frame) {
    Size size = frame.size();
    double small = Math.max(SMALLEST, SMALL_SHARE * Math.sqrt((double) size.area()));
    int smallest = (int) Math.min(small, BlazeFace.defaultMinFace(size));
    return finder.orElseGet(() -> BlazeFace.standard().withMinFace(smallest)).find(frame);
  }

  /** The face that is where this one is expected, or else the nearest of its size. */
  Optional<Look> follow(Motion motion, double seconds, Image frame) {
    Face expected = motion.expected(seconds);
    return check(expected, frame)
        .or(() -> around(expected.box(), frame))
        .map(face -> new Look(seconds, frame, face));
  }

  /** The face that is where this one is expected. */
  Optional<Face> check(Face expected, Image frame) {
    return BlazeFace.standard()
        .refine(frame, expected)
        .filter(face -> ofLikeSize(face.box(), expected.box()));
  }

  private Optional<Face> around(Box expected, Image frame) {
    double reach = REACH * side(expected);
    Box area = Box.around(expected.center(), reach, reach);
    Affine toView =
        Affine.translation(-area.x(), -area.y()).then(Affine.scaling(SURROUNDINGS.width() / reach));
    return finder.orElseGet(BlazeFace::standard).find(frame.warp(toView, SURROUNDINGS)).stream()
        .map(face -> Motion.moved(face, toView.inverse()))
        .filter(face -> ofLikeSize(face.box(), expected))
        .filter(face -> Box.of(frame.size()).contains(face.box().center()))
        .min(Comparator.comparingDouble(face -> face.box().center().distanceTo(expected.center())));
  }

  private static boolean ofLikeSize(Box one, Box other) {
    return side(one) < GROWTH * side(other) && side(other) < GROWTH * side(one);
  }

  /** The frame's edge may have clipped the other side. */
  static double side(Box box) {
    return Math.max(box.width(), box.height());
  }
}
