package dev.facespace.feature;

import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;

/**
 * The grey pixels, 0 to 255, row by row: the features of the textbook methods. They withstand
 * nothing, so the pictures must be aligned. Immutable and thread-safe.
 */
public final class Pixels implements FeatureExtractor {
  private final Size size;

  private Pixels(Size size) {
    this.size = size;
  }

  /** The pixels at this size. A picture that has the size already is not resampled. */
  public static Pixels of(Size size) {
    return new Pixels(size);
  }

  @Override
  public float[] extract(Image picture) {
    return Plane.of(picture.resize(size)).values();
  }

  @Override
  public String describe() {
    return "grey pixels " + size.width() + "x" + size.height();
  }
}
