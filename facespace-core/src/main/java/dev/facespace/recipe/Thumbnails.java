package dev.facespace.recipe;

import dev.facespace.feature.Pixels;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;
import dev.facespace.linalg.Sample;

/** A crop's coarse pattern of light and dark, with the lighting taken out. */
final class Thumbnails {
  private static final Size SIZE = new Size(32, 40);
  private static final int MIDDLE = 128;

  private Thumbnails() {}

  /**
   * Bytes about 128: the logarithm of each pixel less that of its surroundings, at one contrast.
   */
  static Sample of(Image crop) {
    float[] values = Pixels.of(SIZE).extract(crop);
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) Math.log(values[i] + 4);
    }
    float[] around = Plane.of(SIZE.width(), SIZE.height(), values).blurred(2).values();
    double contrast = 0;
    for (int i = 0; i < values.length; i++) {
      values[i] -= around[i];
      contrast += Math.abs(values[i]) / values.length;
    }
    for (int i = 0; i < values.length; i++) {
      double relative = contrast < 1e-3 ? 0 : values[i] / contrast;
      values[i] = MIDDLE + Math.round(127 * relative / (2 + Math.abs(relative)));
    }
    return Sample.of(values);
  }

  /** The thumbnail about zero. */
  static float[] signature(Sample thumbnail) {
    float[] values = thumbnail.toFloats();
    for (int i = 0; i < values.length; i++) {
      values[i] -= MIDDLE;
    }
    return values;
  }
}
