package dev.facespace.detect;

import dev.facespace.Parallel;
import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds faces of any size with their landmarks, turned up to about 30° in the plane. A first pass
 * over a pyramid keeps whatever might be a face; each doubtful find is then looked at again,
 * centred and upright, and judged by the mean of all its logits. Immutable and thread-safe.
 *
 * <p>The networks are from Bazarevsky et al., "BlazeFace: Sub-millisecond Neural Face Detection on
 * Mobile GPUs", 2019.
 */
public final class BlazeFace implements FaceFinder {
  /** The lowest smallest face that may be asked for, in pixels. */
  public static final int LEAST_MIN_FACE = 10;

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

  /** 0 stands for the default, which follows the picture's size. */
  private final int minFace;

  private BlazeFace(int minFace) {
    this.minFace = minFace;
  }

  /** Seeks faces down to the width that {@link #defaultMinFace} gives for each picture. */
  public static BlazeFace standard() {
    return new BlazeFace(0);
  }

  /** A fortieth of the side of a square as large as the picture, and at least 28 pixels. */
  public static double defaultMinFace(Size picture) {
    return Math.max(28, Math.sqrt((double) picture.width() * picture.height()) / 40);
  }

  /** Seeks faces down to this width, and reports none smaller. Halving it takes 4 times as long. */
  public BlazeFace withMinFace(int pixels) {
    return new BlazeFace(checkedMinFace(pixels));
  }

  static int checkedMinFace(int pixels) {
    if (pixels < LEAST_MIN_FACE) {
      throw new IllegalArgumentException(
          "The smallest face must be at least " + LEAST_MIN_FACE + " pixels, not " + pixels);
    }
    return pixels;
  }

  @Override
  public List<Face> find(Image image) {
    double smallest = minFace > 0 ? minFace : defaultMinFace(image.size());
    if (Math.min(image.width(), image.height()) < smallest / 2) {
      return List.of();
    }
    List<Sighting> seen =
        gather(Tile.pyramid(image.size(), smallest), tile -> tile.sight(image, POSSIBLE));
    List<Sighting> confirmed =
        gather(strongest(seen), sighting -> confirm(image, sighting).stream().toList());
    double least = minFace > 0 ? minFace : smallest * 2 / 3;
    confirmed.removeIf(sighting -> sighting.side() < least);
    List<Face> faces = gather(strongest(confirmed), sighting -> List.of(describe(image, sighting)));
    faces.sort(Face.LARGEST_FIRST);
    return List.copyOf(faces);
  }

  /**
   * Looks again where a face roughly is, such as where it was in a video's last frame. It may have
   * moved by a third of its width. Empty if no face is there.
   */
  public Optional<Face> refine(Image image, Face roughly) {
    Sighting before = Sighting.of(roughly);
    Sighting near = look(image, before, Range.SHORT, LOOKS.get(0));
    return confirm(image, near.withLogit(Math.max(near.logit(), HOPELESS)))
        .map(sighting -> describe(image, sighting));
  }

  private static Optional<Sighting> confirm(Image image, Sighting first) {
    Sighting best = first;
    for (int n = 1; n <= LOOKS.size() && best.logit() < SURE; n++) {
      Sighting again = look(image, best, Range.FULL, LOOKS.get(n - 1));
      best = again.withLogit((n * best.logit() + again.logit()) / (n + 1));
      if (best.logit() < HOPELESS) {
        break;
      }
    }
    boolean inside = Box.of(image.size()).contains(best.center());
    return inside && best.logit() > ENOUGH ? Optional.of(best) : Optional.empty();
  }

  /** Looks in grey, because the networks take too many round, skin-coloured things for faces. */
  private static Sighting look(Image image, Sighting at, Range range, Look look) {
    Affine toView = at.view(look.pixels, look.sides, look.mirrored);
    Image view = image.warp(toView, new Size(look.pixels, look.pixels)).toGrey();
    Box expected = at.moved(toView).box();
    return range.sight(view, NOTHING).stream()
        .filter(seen -> seen.box().overlap(expected) > Overlaps.SAME_FACE)
        .findFirst()
        .map(seen -> seen.moved(toView.inverse()))
        .orElse(at.withLogit(NOTHING));
  }

  private static Face describe(Image image, Sighting sighting) {
    return new Face(
        sighting.box().clippedTo(image.size()),
        1 / (1 + Math.exp(-sighting.logit())),
        Landmarks.of(image, sighting));
  }

  private static List<Sighting> strongest(List<Sighting> sightings) {
    return Overlaps.strongest(sightings, Sighting::box, Sighting::logit);
  }

  /** Works on the items in parallel, and joins their results in the items' order. */
  private static <T, R> List<R> gather(List<T> items, Function<T, List<R>> work) {
    List<List<R>> parts = new ArrayList<>(Collections.nCopies(items.size(), List.of()));
    Parallel.forEach(items.size(), i -> parts.set(i, work.apply(items.get(i))));
    List<R> results = new ArrayList<>();
    parts.forEach(results::addAll);
    return results;
  }
}
