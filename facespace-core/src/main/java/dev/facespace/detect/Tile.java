package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import java.util.ArrayList;
import java.util.List;

/** The part of a picture that a network sees in one run, at one scale. */
record Tile(double scale, Span across, Span down) {
  /** The sides of a network's view must be multiples of this. */
  private static final int STEP = 32;

  /** A stretch of the scaled picture, and the part of it whose faces are this tile's to report. */
  record Span(int start, int length, double from, double to) {
    boolean reports(double position) {
      return start + position >= from && start + position <= to;
    }
  }

  /**
   * How a picture is cut into tiles.
   *
   * @param longest a tile's side; the networks take any, and this bounds their memory
   * @param overlap wide enough for the faces that a scale must find to lie whole in one tile
   */
  record Cutting(int longest, int overlap) {
    List<Tile> of(Size picture, double scale) {
      List<Tile> tiles = new ArrayList<>();
      for (Span down : spans(picture.height() * scale)) {
        for (Span across : spans(picture.width() * scale)) {
          tiles.add(new Tile(scale, across, down));
        }
      }
      return tiles;
    }

    /** The fewest equal spans that cover a side, with what is left over shared between its ends. */
    private List<Span> spans(double exactSide) {
      double side = Math.max(1, Math.rint(exactSide));
      int count = (int) Math.max(1, Math.ceil((side - overlap) / (longest - overlap)));
      int length = STEP * (int) Math.ceil((side + (count - 1) * overlap) / count / STEP);
      int stride = length - overlap;
      int first = (int) (side - count * stride - overlap) / 2;
      // Neighbours both report the middle of their overlap, so that no face falls between them.
      double margin = 0.4 * overlap;
      List<Span> spans = new ArrayList<>();
      for (int i = 0; i < count; i++) {
        int start = first + i * stride;
        double from = i == 0 ? 0 : start + margin;
        spans.add(new Span(start, length, from, i == count - 1 ? side : start + length - margin));
      }
      return spans;
    }
  }

  /** The nearest scale at which no work is spent on padding the picture's longer side. */
  static double inWholeSteps(Size picture, double scale) {
    double longer = Math.max(picture.width(), picture.height());
    return Math.max(2, Math.rint(longer * scale / STEP)) * STEP / longer;
  }

  Image view(Image picture) {
    return picture.warp(fromPicture(), new Size(across.length, down.length));
  }

  /** Whether a face with this centre in the view is this tile's to report. */
  boolean reports(Point center) {
    return across.reports(center.x()) && down.reports(center.y());
  }

  Affine toPicture() {
    return fromPicture().inverse();
  }

  private Affine fromPicture() {
    return new Affine(scale, 0, -across.start, 0, scale, -down.start);
  }
}
