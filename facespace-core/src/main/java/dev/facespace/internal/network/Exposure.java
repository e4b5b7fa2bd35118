package dev.facespace.internal.network;

import dev.facespace.image.Image;
import dev.facespace.internal.codec.Raster;
import java.util.Arrays;

/**
 * Brightens a dark face, since the networks were trained on well-lit ones. The constants were
 * chosen on Extended Yale B.
 */
public final class Exposure {
  /** Dimmer highlights are raised to this level. */
  private static final double LEAST_HIGHLIGHT = 160;

  /** A median below this share of the highlights is raised to it by a gamma curve. */
  private static final double LEAST_MEDIAN = 0.45;

  /** Lower highlights and gammas would raise only noise. */
  private static final double NOISE = 8;

  private static final double LEAST_GAMMA = 0.25;

  private Exposure() {}

  /** A face crop with its shadows lifted, judged by its middle; as it was if it is well lit. */
  public static Image lifted(Image face) {
    int[] counts = countMiddle(face.raster());
    double highlight = Math.max(NOISE, quantile(counts, 0.99));
    double median = Math.max(1, quantile(counts, 0.5)) / highlight;
    if (highlight >= LEAST_HIGHLIGHT && median >= LEAST_MEDIAN) {
      return face;
    }
    double gamma = Math.log(LEAST_MEDIAN) / Math.log(Math.min(median, LEAST_MEDIAN));
    byte[] curve = new byte[256];
    for (int level = 0; level < curve.length; level++) {
      double share = Math.pow(level / highlight, Math.max(gamma, LEAST_GAMMA));
      curve[level] = (byte) Math.min(255, Math.round(share * Math.max(highlight, LEAST_HIGHLIGHT)));
    }
    byte[] pixels = face.pixels();
    for (int i = 0; i < pixels.length; i++) {
      pixels[i] = curve[pixels[i] & 0xff];
    }
    return face.withPixels(pixels);
  }

  /** How often each grey level occurs in the middle two thirds of both sides. */
  private static int[] countMiddle(Raster face) {
    int width = face.width();
    int height = face.height();
    int[] counts = new int[256];
    for (int y = height / 6; y < height - height / 6; y++) {
      for (int x = width / 6; x < width - width / 6; x++) {
        counts[face.luma(y * width + x)]++;
      }
    }
    return counts;
  }

  private static int quantile(int[] counts, double share) {
    double wanted = share * Arrays.stream(counts).sum();
    int level = 0;
    for (int seen = counts[0]; seen < wanted; seen += counts[level]) {
      level++;
    }
    return level;
  }
}
