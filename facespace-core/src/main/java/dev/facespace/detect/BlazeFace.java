package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import dev.facespace.internal.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The built-in finder, which needs no download. A first pass over a pyramid keeps whatever might be
 * a face; each doubtful find is then looked at again, centred and upright, and judged by the mean
 * of all its logits. Immutable and thread-safe.
 *
 * <p>The networks are from Bazarevsky et al., "BlazeFace: Sub-millisecond Neural Face Detection on
 * Mobile GPUs", 2019. The constants were chosen on the scenes, groups and non-faces of {@code
 * docs/detection.md}.
 */
public final class BlazeFace extends Detector {
  /** A mean logit above this needs no further look. */
  private static final double SURE = 1;

  /** A mean logit above this after the last look is a face. */
  private static final double ENOUGH = -0.95;

  /** A mean logit below this deserves no further look. */
  private static final double HOPELESS = -2;

  /** The first pass sees small faces poorly, so a logit above this earns one look. */
  private static final double POSSIBLE = -2.5;

  /** What a look counts for when it sees nothing. */
  private static final double NOTHING = -4;

  /** A square view of some pixels that is {@code sides} faces wide. */
  private record Look(int pixels, double sides, boolean mirrored) {}

  /** They differ so that their mistakes do. */
  private static final List<Look> LOOKS =
      List.of(
          new Look(64, 2.5, false),
          new Look(64, 2, true),
          new Look(96, 2.5, false),
          new Look(96, 3, true));

  private static final Tile.Cutting TILES = new Tile.Cutting(512, 80);

  /** The width in pixels to which the smallest face is scaled for the full-range network. */
  private static final double SMALLEST = 16;

  /** The short-range network's finest scale, as a share of the full-range network's. */
  private static final double SHORT_SHARE = 0.5;

  /** The picture's shorter side at the coarsest scale, where a face may fill it. */
  private static final double COARSEST_SIDE = 64;

  /** The largest factor between two scales of the short-range network. */
  private static final double LEVEL_FACTOR = 3;

  private record Run(BlazeFaceNetwork range, Tile tile) {}

  private BlazeFace(int minFace) {
    super(minFace);
  }

  /** Seeks faces down to the width that {@link #defaultMinFace} gives for each picture. */
  public static BlazeFace standard() {
    return new BlazeFace(0);
  }

  @Override
  public BlazeFace withMinFace(int pixels) {
    return new BlazeFace(checkedMinFace(pixels));
  }

  @Override
  List<Face> scan(Image image, double smallest, double least) {
    List<Detection> seen = gather(pyramid(image.size(), smallest), run -> sight(image, run));
    List<Detection> confirmed =
        gather(
            strongest(seen),
            one -> confirm(image, one).filter(face -> face.side() >= least).stream().toList());
    return Parallel.share(strongest(confirmed), face -> describe(image, face));
  }

  /** The runs that show every face from {@code smallest} pixels wide to the picture's own size. */
  private static List<Run> pyramid(Size picture, double smallest) {
    double finest = Tile.inWholeSteps(picture, SMALLEST / smallest);
    List<Run> runs = new ArrayList<>();
    TILES.of(picture, finest).forEach(tile -> runs.add(new Run(BlazeFaceNetwork.FULL, tile)));
    double coarse = COARSEST_SIDE / Math.min(picture.width(), picture.height());
    double fine = Math.max(coarse, SHORT_SHARE * finest);
    int steps =
        fine < 1.5 * coarse ? 0 : (int) Math.ceil(Math.log(fine / coarse) / Math.log(LEVEL_FACTOR));
    for (int step = 0; step <= steps; step++) {
      double scale = fine * Math.pow(coarse / fine, step / Math.max(1.0, steps));
      TILES.of(picture, scale).forEach(tile -> runs.add(new Run(BlazeFaceNetwork.SHORT, tile)));
    }
    return runs;
  }

  private static List<Detection> sight(Image picture, Run run) {
    return run.range.sight(run.tile.view(picture), POSSIBLE).stream()
        .filter(seen -> run.tile.reports(seen.center()))
        .map(seen -> seen.moved(run.tile.toPicture()))
        .toList();
  }

  @Override
  public Optional<Face> refine(Image image, Face roughly) {
    Detection before = Detection.of(roughly);
    Detection near = look(image, before, BlazeFaceNetwork.SHORT, LOOKS.get(0));
    return confirm(image, near.withLogit(Math.max(near.logit(), HOPELESS)))
        .map(sighting -> describe(image, sighting));
  }

  private static Optional<Detection> confirm(Image image, Detection first) {
    Detection best = first;
    for (int n = 1; n <= LOOKS.size() && best.logit() < SURE; n++) {
      Detection again = look(image, best, BlazeFaceNetwork.FULL, LOOKS.get(n - 1));
      best = again.withLogit((n * best.logit() + again.logit()) / (n + 1));
      if (best.logit() < HOPELESS) {
        break;
      }
    }
    boolean inside = Box.of(image.size()).contains(best.center());
    return inside && best.logit() > ENOUGH ? Optional.of(best) : Optional.empty();
  }

  /** Looks in grey, because the networks take too many round, skin-coloured things for faces. */
  private static Detection look(Image image, Detection at, BlazeFaceNetwork range, Look look) {
    Affine toView = at.view(look.pixels, look.sides, look.mirrored);
    Image view = image.warp(toView, new Size(look.pixels, look.pixels)).toGrey();
    Box expected = at.moved(toView).box();
    return range.sight(view, NOTHING).stream()
        .filter(seen -> seen.box().overlap(expected) > Overlaps.SAME_FACE)
        .findFirst()
        .map(seen -> seen.moved(toView.inverse()))
        .orElse(at.withLogit(NOTHING));
  }

  private static Face describe(Image image, Detection sighting) {
    return new Face(
        sighting.box().clippedTo(image.size()),
        1 / (1 + Math.exp(-sighting.logit())),
        Landmarks.of(image, sighting));
  }

  private static List<Detection> strongest(List<Detection> sightings) {
    return Overlaps.strongest(sightings, Detection::box, Detection::logit);
  }
}
