package dev.facespace.feature;

import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;

/**
 * Fits a window to the strong edges near the middle of a picture, and stretches it to the picture's
 * size. This undoes a sideways shift of a head, and part of a change in its size. A face that fills
 * its picture keeps most of it. The window stays at the middle height, because a collar would pull
 * it down. The result is grey. Immutable and thread-safe.
 */
public final class Centering implements Preprocessor {
  private static final Centering STANDARD = new Centering();

  /** The sigma of the search for edges, as a share of each side; chosen on head poses. */
  private static final double REACH = 1.0 / 6;

  /** Steps of mean shift; chosen on head poses, where a single one does worse. */
  private static final int STEPS = 5;

  /** The window's width in mean distances of an edge from its centre; chosen on head poses. */
  private static final double SPREADS = 3.5;

  /** The window's height over its width, each as a share of its side; about a head's shape. */
  private static final double TALLNESS = 1.4;

  /** The least share of the width, so that a lone line is not enlarged without end. */
  private static final double NARROWEST = 0.25;

  private Centering() {}

  public static Centering standard() {
    return STANDARD;
  }

  @Override
  public Image apply(Image picture) {
    Image grey = picture.toGrey();
    double[] edges = edgesByColumn(Plane.of(grey).blurred(1));
    double center = center(edges);
    double width = Math.max(NARROWEST, Math.min(1, SPREADS * spread(edges, center)));
    double height = Math.min(1, TALLNESS * width);
    double left = Math.max(0, Math.min(1 - width, center - width / 2));
    Affine zoom =
        Affine.translation(-left * grey.width(), -(1 - height) / 2 * grey.height())
            .then(Affine.scaling(1 / width, 1 / height));
    return grey.warp(zoom, grey.size(), Border.REPLICATE);
  }

  /** The squared gradients of each column, of which those at the middle height count most. */
  private static double[] edgesByColumn(Plane grey) {
    int columns = grey.width();
    float[] levels = grey.values();
    double[] edges = new double[columns];
    for (int y = 1; y < grey.height() - 1; y++) {
      double weight = nearness((y + 0.5) / grey.height() - 0.5);
      for (int x = 1; x < columns - 1; x++) {
        int at = y * columns + x;
        double across = levels[at + 1] - levels[at - 1];
        double down = levels[at + columns] - levels[at - columns];
        edges[x] += weight * (across * across + down * down);
      }
    }
    return edges;
  }

  /** Where the edges gather, as a share of the width; the middle if there are none. */
  private static double center(double[] edges) {
    double center = 0.5;
    for (int step = 0; step < STEPS; step++) {
      double total = 0;
      double pull = 0;
      for (int x = 0; x < edges.length; x++) {
        double offset = (x + 0.5) / edges.length - center;
        double weight = edges[x] * nearness(offset);
        total += weight;
        pull += weight * offset;
      }
      center += total > 0 ? pull / total : 0;
    }
    return center;
  }

  /** The edges' mean distance from the centre, as a share of the width; 1 if there are none. */
  private static double spread(double[] edges, double center) {
    double total = 0;
    double distance = 0;
    for (int x = 0; x < edges.length; x++) {
      total += edges[x];
      distance += edges[x] * Math.abs((x + 0.5) / edges.length - center);
    }
    return total > 0 ? distance / total : 1;
  }

  private static double nearness(double offset) {
    return StrictMath.exp(-offset * offset / (2 * REACH * REACH));
  }

  @Override
  public String describe() {
    return "centring on edges";
  }
}
