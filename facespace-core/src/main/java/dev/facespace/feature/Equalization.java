package dev.facespace.feature;

import dev.facespace.image.Image;

/**
 * Histogram equalisation: replaces each grey level by its rank among the pixels. Any change of
 * brightness that keeps the order of the levels leaves the result the same. Thread-safe.
 */
public final class Equalization implements Preprocessor {
  private static final Equalization STANDARD = new Equalization();

  private Equalization() {}

  public static Equalization standard() {
    return STANDARD;
  }

  @Override
  public Image apply(Image picture) {
    byte[] pixels = picture.toGrey().pixels();
    int[] counts = new int[256];
    for (byte pixel : pixels) {
      counts[pixel & 0xff]++;
    }
    byte[] ranks = new byte[counts.length];
    double darker = 0;
    for (int level = 0; level < counts.length; level++) {
      ranks[level] = (byte) Math.round(255 * (darker + counts[level] / 2.0) / pixels.length);
      darker += counts[level];
    }
    byte[] equalized = new byte[pixels.length];
    for (int i = 0; i < pixels.length; i++) {
      equalized[i] = ranks[pixels[i] & 0xff];
    }
    return Image.grey(picture.width(), picture.height(), equalized);
  }

  @Override
  public String describe() {
    return "histogram equalisation";
  }
}
