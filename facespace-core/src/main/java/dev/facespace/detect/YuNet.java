package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.commons.math3.analysis.UnivariateFunction;
import org.apache.commons.math3.analysis.interpolation.LinearInterpolator;

/**
 * The default finder: Wu, Peng and Yu, "YuNet: A Tiny Millisecond-level Face Detector", 2023. One
 * pass finds most faces, and a pass at a quarter of that scale the largest. A doubtful find is
 * looked at again, centred and upright. Immutable and thread-safe.
 *
 * <p>The scores below are the network's own. They and the scales were chosen on the pictures that
 * {@code docs/detection.md} measures.
 */
public final class YuNet extends Detector {
  private static final Tile.Cutting TILES = new Tile.Cutting(1280, 160);

  /** A score above this earns a second look. */
  private static final double POSSIBLE = 0.3;

  /** A score above this needs no second look. */
  private static final double CLEAR = 0.9;

  /** The least that a first score counts for beside a clear second look. */
  private static final double OVERRULED = 0.75;

  /**
   * A face that scores less than that must be this many pixels long. Most smaller ones are ears and
   * hands.
   */
  private static final double SMALLEST_FAINT = 26;

  /** A mean score above this is a face. */
  private static final double ENOUGH = 0.6;

  /**
   * From a score to the scale of {@link Face#confidence}. Patterns on clothes reach 0.75, and clear
   * faces 0.82.
   */
  private static final UnivariateFunction CONFIDENCE =
      new LinearInterpolator()
          .interpolate(
              new double[] {0, ENOUGH, 0.76, 0.82, 0.95, 1},
              new double[] {0, 0.3, Face.FAINT, Face.SURE, 0.99, 1});

  /** The smallest face is scaled to this width, and up to the next if the view stays small. */
  private static final double SMALLEST = 22;

  private static final double AMPLE = 29;

  /** The pixels of a view that costs little. */
  private static final double SMALL_VIEW = 600 * 600;

  /** The widest face that the network finds reliably, in a view's pixels. */
  private static final double WIDEST = 200;

  /** Each further view is this much smaller, to find the faces that were too wide. */
  private static final double LEVEL_FACTOR = 4;

  /** A second look has this many pixels a side, and is so many faces wide. */
  private static final int LOOK_PIXELS = 128;

  private static final double LOOK_SIDES = 2.4;

  /** A second look's share in the score, and the least score that it reports. */
  private static final double LOOK_WEIGHT = 0.25;

  private static final double FAINTEST = 0.2;

  private YuNet(int minFace) {
    super(minFace);
  }

  /** Seeks faces down to {@link #defaultMinFace}. The network is downloaded on first use. */
  public static YuNet standard() {
    return new YuNet(0);
  }

  @Override
  public YuNet withMinFace(int pixels) {
    return new YuNet(checkedMinFace(pixels));
  }

  @Override
  List<Face> scan(Image image, double smallest, double least) {
    List<Face> seen =
        gather(
            pyramid(image.size(), smallest),
            tile ->
                YuNetOutput.of(tile.view(image), POSSIBLE).stream()
                    .filter(face -> tile.reports(face.box().center()))
                    .map(face -> face.moved(tile.toPicture()))
                    .toList());
    List<Face> confirmed =
        gather(
            strongest(seen),
            one ->
                confirm(image, one)
                    .filter(
                        face ->
                            Math.max(face.box().width(), face.box().height())
                                >= (face.confidence() < OVERRULED
                                    ? Math.max(least, SMALLEST_FAINT)
                                    : least))
                    .stream()
                    .toList());
    return Parallel.share(strongest(confirmed), face -> describe(image, face));
  }

  private static List<Tile> pyramid(Size picture, double smallest) {
    double affordable = Math.sqrt(SMALL_VIEW / picture.area());
    double scale =
        Tile.inWholeSteps(
            picture, Math.max(SMALLEST / smallest, Math.min(AMPLE / smallest, affordable)));
    List<Tile> tiles = new ArrayList<>(TILES.of(picture, scale));
    while (scale * Math.min(picture.width(), picture.height()) > WIDEST) {
      scale /= LEVEL_FACTOR;
      tiles.addAll(TILES.of(picture, scale));
    }
    return tiles;
  }

  @Override
  public Optional<Face> refine(Image image, Face roughly) {
    return look(image, roughly)
        .flatMap(near -> confirm(image, near))
        .map(face -> describe(image, face));
  }

  /** The find with the mean of its scores, if that is enough. */
  private static Optional<Face> confirm(Image image, Face first) {
    if (first.confidence() >= CLEAR) {
      return Optional.of(first);
    }
    Optional<Face> again = look(image, first);
    double second = again.map(Face::confidence).orElse(0.0);
    // The first pass sees the smallest faces poorly, so a clear second look overrules it.
    double score =
        second >= CLEAR
            ? (second + Math.max(first.confidence(), OVERRULED)) / 2
            : (1 - LOOK_WEIGHT) * first.confidence() + LOOK_WEIGHT * second;
    List<Point> landmarks =
        again.filter(face -> face.confidence() > first.confidence()).orElse(first).landmarks();
    boolean inside = Box.of(image.size()).contains(first.box().center());
    return inside && score > ENOUGH
        ? Optional.of(new Face(first.box(), score, landmarks))
        : Optional.empty();
  }

  private static Optional<Face> look(Image image, Face at) {
    Affine toView =
        new Detection(at.box().center(), at.side(), at.roll(), 0)
            .view(LOOK_PIXELS, LOOK_SIDES, false);
    Image view = image.warp(toView, new Size(LOOK_PIXELS, LOOK_PIXELS));
    return YuNetOutput.of(view, FAINTEST).stream()
        .map(seen -> movedBack(seen, toView.inverse()))
        .filter(seen -> seen.box().overlap(at.box()) > Overlaps.SAME_FACE)
        .max(Comparator.comparingDouble(seen -> seen.box().overlap(at.box())));
  }

  /** The bounds of a leaning box would be larger than the face. */
  private static Face movedBack(Face seen, Affine toPicture) {
    Face moved = seen.moved(toPicture);
    return new Face(
        moved.box().scaled(seen.side() * toPicture.scale() / moved.side()),
        seen.confidence(),
        moved.landmarks());
  }

  private static Face describe(Image image, Face found) {

    return new Face(
        found.box().clippedTo(image.size()),
        CONFIDENCE.value(Math.min(1, found.confidence())),
        Landmarks.refined(image, found.landmarks()));
  }

  /** A find that lies almost wholly within a stronger one is a part of that face. */
  private static List<Face> strongest(List<Face> finds) {
    List<Face> kept = new ArrayList<>();
    for (Face next : Overlaps.strongest(finds, Face::box, Face::confidence)) {
      if (kept.stream()
          .noneMatch(
              stronger ->
                  stronger.box().intersection(next.box()).area() > 0.8 * next.box().area())) {
        kept.add(next);
      }
    }
    return kept;
  }
}
