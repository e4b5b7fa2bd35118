package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.internal.network.Bundled;
import dev.facespace.internal.network.Exposure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Places a face's landmarks with face-api.js's 68-point network. Each of the first four is the mean
 * of several of those points, which is steadier than any one. Thread-safe.
 */
public final class Landmarks {

  /** The side of the network's input. */
  private static final int PIXELS = 112;

  /** The width of the network's view, in faces. */
  private static final double SIDES = 1.15;

  /** For each landmark, its points in the iBUG 300-W numbering, from 0. */
  private static final List<List<Integer>> POINTS =
      List.of(
          List.of(36, 37, 38, 39, 40, 41),
          List.of(42, 43, 44, 45, 46, 47),
          List.of(31, 32, 33, 34, 35),
          List.of(48, 49, 50, 51, 52, 53, 54, 60, 61, 62, 63, 64),
          List.of(30),
          List.of(48),
          List.of(54));

  /** Where a face lies in the view when the network is at its best. */
  private static final Framing USUAL = new Framing(new Size(PIXELS, PIXELS), 0.39, 0.29);

  /** Landmarks within this many of the view's pixels from the usual places are trusted. */
  private static final double SETTLED = 8;

  /** A bound on the time, not a fitted value. */
  private static final int MOST_VIEWS = 4;

  /** Landmarks this many of the view's pixels from a finder's own have gone astray. */
  private static final double ASTRAY = 16;

  /** The two networks err independently, so a finder's own landmarks keep this much weight. */
  private static final double FINDERS_SHARE = 0.3;

  /** The view in which a crop is searched for where its face lies. */
  private static final Size GLANCE = new Size(96, 96);

  private Landmarks() {}

  /**
   * The face in a picture that is already a crop of one upright face, tight or loose. It never
   * fails: where no face can be made out, the landmarks are those of a typical tight crop. The box
   * is the whole picture.
   */
  public static Face inCrop(Image crop) {
    Face whole = Face.whole(crop);
    Detection all = Detection.of(whole);
    Affine toGlance = all.view(GLANCE.width(), 1.2, false);
    List<Point> landmarks =
        BlazeFaceNetwork.SHORT.sight(crop.warp(toGlance, GLANCE), -1).stream()
            .map(seen -> seen.moved(toGlance.inverse()))
            .min(Comparator.comparingDouble(seen -> seen.center().distanceTo(all.center())))
            .map(seen -> of(crop, seen))
            .orElseGet(() -> inTightCrop(crop, all));
    return new Face(whole.box(), 1, landmarks);
  }

  private static List<Point> inTightCrop(Image crop, Detection all) {
    double side = Math.min(crop.width(), crop.height());
    List<Point> typical = new Framing(crop.size(), 0.5 * side / crop.height(), 0.26).landmarks();
    return settle(crop, all.view(PIXELS, 1, false))
        .filter(points -> resemble(points, typical))
        .orElse(typical);
  }

  /** Whether a face is upright within 45°, and from a third to 1.5 times the size of another. */
  private static boolean resemble(List<Point> face, List<Point> other) {
    Affine change = Affine.similarity(other.subList(0, Face.STEADY), face.subList(0, Face.STEADY));
    return Math.abs(change.c()) < change.a() && change.scale() > 1 / 3.0 && change.scale() < 1.5;
  }

  /** The landmarks of a face that has been found; the usual ones if the network is at a loss. */
  static List<Point> of(Image image, Detection face) {
    Affine toView = face.view(PIXELS, SIDES, false);
    return settle(image, toView).orElseGet(() -> usual(toView));
  }

  /** All the landmarks, from the usual five: the eyes, the nose's tip and the mouth's corners. */
  static List<Point> fromFive(List<Point> five) {
    Point eyes = between(five.get(0), five.get(1), 0.5);
    Point corners = between(five.get(3), five.get(4), 0.5);
    Point base =
        between(
            five.get(2), corners, (Framing.NOSE - Framing.TIP) / (Framing.CORNERS - Framing.TIP));
    Point lip = between(eyes, corners, Framing.MOUTH / Framing.CORNERS);
    return List.of(five.get(0), five.get(1), base, lip, five.get(2), five.get(3), five.get(4));
  }

  private static Point between(Point from, Point to, double share) {
    return new Point(
        from.x() + share * (to.x() - from.x()), from.y() + share * (to.y() - from.y()));
  }

  /**
   * Places a finder's landmarks more exactly. They stay as they are if the network is at a loss.
   */
  static List<Point> refined(Image image, List<Point> rough) {
    Affine toView = USUAL.transform(rough);
    List<Point> points = place(image, toView);
    if (distance(points, rough) * toView.scale() > SETTLED / 2) {
      points = place(image, USUAL.transform(points));
    }
    return distance(points, rough) * toView.scale() < ASTRAY ? blended(points, rough) : rough;
  }

  private static List<Point> blended(List<Point> points, List<Point> rough) {
    return IntStream.range(0, points.size())
        .mapToObj(i -> between(points.get(i), rough.get(i), FINDERS_SHARE))
        .toList();
  }

  /** Centres the view on the landmarks until they stay where they are expected, if they ever do. */
  private static Optional<List<Point>> settle(Image image, Affine firstView) {
    Affine toView = firstView;
    for (int views = 0; views < MOST_VIEWS; views++) {
      List<Point> points = place(image, toView);
      if (distance(points, usual(toView)) * toView.scale() < SETTLED) {
        return Optional.of(points);
      }
      toView = USUAL.transform(points);
    }
    return Optional.empty();
  }

  private static List<Point> usual(Affine toView) {
    return USUAL.landmarks().stream().map(toView.inverse()::apply).toList();
  }

  private static List<Point> place(Image image, Affine toView) {
    Image view = Exposure.lifted(image.warp(toView, USUAL.size()));
    float[] shares = Bundled.LANDMARKS.run(view).get(0);
    return POINTS.stream().map(points -> toView.inverse().apply(mean(shares, points))).toList();
  }

  /** The mean distance between the steady landmarks and their partners. */
  private static double distance(List<Point> from, List<Point> to) {
    double sum = 0;
    for (int i = 0; i < Face.STEADY; i++) {
      sum += from.get(i).distanceTo(to.get(i));
    }
    return sum / Face.STEADY;
  }

  private static Point mean(float[] shares, List<Integer> points) {
    double x = 0;
    double y = 0;
    for (int point : points) {
      x += shares[2 * point];
      y += shares[2 * point + 1];
    }
    return new Point(x * PIXELS / points.size(), y * PIXELS / points.size());
  }
}
