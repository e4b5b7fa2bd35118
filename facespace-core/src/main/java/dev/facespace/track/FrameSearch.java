package dev.facespace.track;

import dev.facespace.detect.Detector;
import dev.facespace.detect.Face;
import dev.facespace.detect.FaceFinder;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.List;
import java.util.Optional;

/**
 * Searches frames for new faces. Most of a fixed camera's picture stays as it is, so between whole
 * searches only the part that changed since the last one is searched. Not thread-safe.
 */
final class FrameSearch {

  /** Seconds between whole searches, which catch a face that was missed and then kept still. */
  private static final double WHOLE_INTERVAL = 3;

  /** A small video is searched for faces as small as this share of its side. */
  private static final double SMALL_SHARE = 1 / 30.0;

  /** But for none under so many pixels, about the least that a finder sees. */
  private static final int SMALLEST = 14;

  /** A large video is searched for no smaller faces than this, which are too small to name. */
  private static final int USUAL = 32;

  /** Changes are sought in cells of which this many span the smallest face. */
  private static final int CELLS_IN_FACE = 3;

  /** A cell has changed when its mean has moved by more grey levels than compression moves it. */
  private static final int NOISE = 8;

  /**
   * Cells searched around the changes: more than the smallest face, which may have moved in part.
   */
  private static final int MARGIN = 5;

  /** The margin grows by this share of the changes' extent, for larger faces. */
  private static final double MARGIN_SHARE = 0.1;

  private final Detector detector;
  private final Optional<FaceFinder> finder;
  private final Pace whole = new Pace(WHOLE_INTERVAL);
  private byte[] before = {};

  FrameSearch(Detector detector, Optional<FaceFinder> finder) {
    this.detector = detector;
    this.finder = finder;
  }

  List<Face> in(double seconds, Image frame) {
    Size size = frame.size();
    double small = Math.max(SMALLEST, SMALL_SHARE * Math.sqrt((double) size.area()));
    int smallest = (int) Math.min(small, Math.max(USUAL, Detector.defaultMinFace(size)));
    FaceFinder chosen = finder.orElseGet(() -> detector.withMinFace(smallest)::findUpright);
    Box part = changes(frame, smallest / CELLS_IN_FACE);
    if (whole.picks(seconds) || part.equals(Box.of(size))) {
      return chosen.find(frame);
    }
    if (part.area() == 0) {
      return List.of();
    }
    return chosen.find(frame.crop(part)).stream()
        .map(face -> face.moved(Affine.translation(part.x(), part.y())))
        .filter(face -> isWithin(face.box().scaled(1.1).clippedTo(size), part))
        .toList();
  }

  /** A face that the part's edge cuts through has been there before. */
  private static boolean isWithin(Box face, Box part) {
    return face.intersection(part).area() > 0.999 * face.area();
  }

  /** A box of whole pixels around all that changed since the last call. */
  private Box changes(Image frame, int cell) {
    Size cells = new Size(frame.width() / cell + 1, frame.height() / cell + 1);
    byte[] old = before;
    before = frame.warp(Affine.scaling(1.0 / cell), cells).toGrey().pixels();
    if (old.length != before.length) {
      return Box.of(frame.size());
    }
    int left = cells.width();
    int top = cells.height();
    int right = 0;
    int bottom = 0;
    for (int i = 0; i < old.length; i++) {
      if (Math.abs((old[i] & 0xFF) - (before[i] & 0xFF)) > NOISE) {
        left = Math.min(left, i % cells.width());
        right = Math.max(right, i % cells.width() + 1);
        top = Math.min(top, i / cells.width());
        bottom = i / cells.width() + 1;
      }
    }
    if (bottom == 0) {
      return new Box(0, 0, 0, 0);
    }
    int margin = MARGIN + (int) (MARGIN_SHARE * Math.min(right - left, bottom - top));
    return new Box(
            cell * (left - margin),
            cell * (top - margin),
            cell * (right - left + 2 * margin),
            cell * (bottom - top + 2 * margin))
        .clippedTo(frame.size());
  }
}
