package dev.facespace.internal.method;

import dev.facespace.FacespaceException;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.image.Image;

/**
 * The features of OpenCV's LBPH recogniser (Ahonen et al., 2006): in each cell of a grid, the share
 * of pixels with each circular pattern. A rounding error can flip a pattern's bit, so the
 * arithmetic is OpenCV's, in single precision and in its order.
 */
record OpenCvLbp(int radius, int neighbors, int across, int down) implements FeatureExtractor {
  /** A neighbour this close to the centre counts as equal: C's FLT_EPSILON. */
  private static final float EQUAL = Math.ulp(1f);

  @Override
  public float[] extract(Image picture) {
    long width = picture.width() - 2L * radius;
    long height = picture.height() - 2L * radius;
    if (width < across || height < down) {
      throw new FacespaceException(
          "A picture of %s is too small for this model's grid. Give crops of the size that it was trained on."
              .formatted(picture.size()));
    }
    int[] patterns = patterns(picture, (int) width, (int) height);
    int cellWidth = (int) width / across;
    int cellHeight = (int) height / down;
    int[] counts = new int[(across * down) << neighbors];
    // Pixels beyond the last whole cell are left out.
    for (int y = 0; y < cellHeight * down; y++) {
      for (int x = 0; x < cellWidth * across; x++) {
        int cell = y / cellHeight * across + x / cellWidth;
        counts[(cell << neighbors) + patterns[y * (int) width + x]]++;
      }
    }
    float[] shares = new float[counts.length];
    for (int i = 0; i < counts.length; i++) {
      shares[i] = (float) counts[i] / (cellWidth * cellHeight);
    }
    return shares;
  }

  /**
   * For each pixel that is at least the radius from the edge, a bit for each neighbour that is no
   * darker.
   */
  private int[] patterns(Image picture, int width, int height) {
    byte[] grey = picture.pixels();
    int stride = picture.width();
    int[] patterns = new int[width * height];
    for (int bit = 0; bit < neighbors; bit++) {
      double angle = 2 * Math.PI * bit / neighbors;
      float dx = (float) (radius * StrictMath.cos(angle));
      float dy = (float) (-radius * StrictMath.sin(angle));
      int left = (int) Math.floor(dx);
      int right = (int) Math.ceil(dx);
      int above = (int) Math.floor(dy) * stride;
      int below = (int) Math.ceil(dy) * stride;
      float toRight = dx - left;
      float toBelow = dy - (float) Math.floor(dy);
      for (int i = 0; i < patterns.length; i++) {
        int at = (i / width + radius) * stride + i % width + radius;
        float neighbor =
            (1 - toRight) * (1 - toBelow) * (grey[at + above + left] & 0xFF)
                + toRight * (1 - toBelow) * (grey[at + above + right] & 0xFF)
                + (1 - toRight) * toBelow * (grey[at + below + left] & 0xFF)
                + toRight * toBelow * (grey[at + below + right] & 0xFF);
        patterns[i] |= neighbor - (grey[at] & 0xFF) > -EQUAL ? 1 << bit : 0;
      }
    }
    return patterns;
  }

  @Override
  public String describe() {
    return "OpenCV's LBP of radius %s with %s neighbours in %sx%s cells"
        .formatted(radius, neighbors, across, down);
  }
}
