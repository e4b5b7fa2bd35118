package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Image;
import dev.facespace.image.Point;
import dev.facespace.image.Size;
import dev.facespace.network.Bundled;
import java.util.List;

/**
 * Places a face's landmarks with face-api.js's 68-point network. Each landmark is the mean of
 * several of those points, which is steadier than any one. Thread-safe.
 */
public final class Landmarks {
  private static final int PIXELS = 112;

  /** The width of the network's view, in faces. */
  private static final double SIDES = 1.15;

  /** For each landmark, its points in the iBUG 300-W numbering, from 0. */
  private static final List<List<Integer>> POINTS =
      List.of(
          List.of(36, 37, 38, 39, 40, 41),
          List.of(42, 43, 44, 45, 46, 47),
          List.of(31, 32, 33, 34, 35),
          List.of(48, 49, 50, 51, 52, 53, 54, 60, 61, 62, 63, 64));

  private Landmarks() {}

  /** The face in a picture that is already a crop of one upright face. Never fails. */
  public static Face inCrop(Image crop) {
    Face whole = Face.whole(crop);
    Sighting all = new Sighting(whole.box().center(), Sighting.of(whole).side() / SIDES, 0, 0);
    return new Face(whole.box(), 1, place(crop, all));
  }

  static List<Point> place(Image image, Sighting at) {
    Affine toView = at.view(PIXELS, SIDES, false);
    float[] shares = Bundled.LANDMARKS.run(image.warp(toView, new Size(PIXELS, PIXELS))).get(0);
    return POINTS.stream().map(points -> toView.inverse().apply(mean(shares, points))).toList();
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
