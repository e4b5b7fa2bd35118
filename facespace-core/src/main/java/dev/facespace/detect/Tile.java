package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.ArrayList;
import java.util.List;

/** One run of a network over part of a picture at one scale. */
record Tile(Range range, double scale, Span across, Span down) {
  /** The networks take any size; this bounds their memory. */
  private static final int LONGEST = 512;

  /** Wide enough for the faces that a level must find to lie whole in one of two neighbours. */
  private static final int OVERLAP = 80;

  /** The width in pixels to which the smallest face is scaled for the full-range network. */
  private static final double SMALLEST = 16;

  /** The short-range network's finest scale, as a share of the full-range network's. */
  private static final double SHORT_SHARE = 0.5;

  /** The picture's shorter side at the coarsest scale, where a face may fill it. */
  private static final double COARSEST_SIDE = 64;

  /** The largest factor between two scales of the short-range network. */
  private static final double LEVEL_FACTOR = 3;

  /** A stretch of the scaled picture, and the part of it whose faces are this tile's to report. */
  record Span(int start, int length, double from, double to) {
    boolean reports(double position) {
      return start + position >= from && start + position <= to;
    }
  }

  /** The tiles that show every face from {@code minFace} pixels wide to the picture's own size. */
  static List<Tile> pyramid(Size picture, double minFace) {
    // The longer side is brought to whole steps, so that no work is spent on padding it.
    double longer = Math.max(picture.width(), picture.height());
    double finest =
        Math.max(2, Math.rint(longer * SMALLEST / minFace / Range.STEP)) * Range.STEP / longer;
    List<Tile> tiles = new ArrayList<>(level(Range.FULL, picture, finest));
    double coarse = COARSEST_SIDE / Math.min(picture.width(), picture.height());
    double fine = Math.max(coarse, SHORT_SHARE * finest);
    int steps =
        fine < 1.5 * coarse ? 0 : (int) Math.ceil(Math.log(fine / coarse) / Math.log(LEVEL_FACTOR));
    for (int step = 0; step <= steps; step++) {
      double scale = fine * Math.pow(coarse / fine, step / Math.max(1.0, steps));
      tiles.addAll(level(Range.SHORT, picture, scale));
    }
    return tiles;
  }

  private static List<Tile> level(Range range, Size picture, double scale) {
    List<Tile> tiles = new ArrayList<>();
    for (Span down : spans(picture.height() * scale)) {
      for (Span across : spans(picture.width() * scale)) {
        tiles.add(new Tile(range, scale, across, down));
      }
    }
    return tiles;
  }

  /** The fewest equal spans that cover a side, with what is left over shared between its ends. */
  private static List<Span> spans(double exactSide) {
    double side = Math.max(1, Math.rint(exactSide));
    int count = (int) Math.max(1, Math.ceil((side - OVERLAP) / (LONGEST - OVERLAP)));
    int length = Range.STEP * (int) Math.ceil((side + (count - 1) * OVERLAP) / count / Range.STEP);
    int stride = length - OVERLAP;
    int first = (int) (side - count * stride - OVERLAP) / 2;
    // Neighbours both report the middle of their overlap, so that no face falls between them.
    double margin = 0.4 * OVERLAP;
    List<Span> spans = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      int start = first + i * stride;
      double from = i == 0 ? 0 : start + margin;
      spans.add(new Span(start, length, from, i == count - 1 ? side : start + length - margin));
    }
    return spans;
  }

  /** The faces whose logits are above {@code least}, in the picture's pixels. */
  List<Sighting> sight(Image picture, double least) {
    Affine toTile = new Affine(scale, 0, -across.start, 0, scale, -down.start);
    Image view = picture.warp(toTile, new Size(across.length, down.length));
    return range.sight(view, least).stream()
        .filter(seen -> across.reports(seen.center().x()) && down.reports(seen.center().y()))
        .map(seen -> seen.moved(toTile.inverse()))
        .toList();
  }
}
