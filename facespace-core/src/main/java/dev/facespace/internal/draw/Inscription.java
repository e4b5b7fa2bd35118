package dev.facespace.internal.draw;

import dev.facespace.internal.codec.Lettering;
import dev.facespace.internal.codec.Raster;
import java.awt.image.BufferedImage;
import java.util.Arrays;

/** One line of text as a picture, for drawings that must work on a machine with no fonts. */
public final class Inscription {
  private Inscription() {}

  /**
   * Letters of this size in pixels and this {@code 0xRRGGBB} colour, on a clear ground. The
   * baseline lies {@code size} pixels below the top, and a space stands at each end.
   */
  public static BufferedImage of(String text, int size, int colour) {
    Raster mask = Lettering.of(text, size, Short.MAX_VALUE);
    int[] pixels = new int[mask.width() * mask.height()];
    Arrays.setAll(pixels, i -> (mask.samples()[i] << 24) | colour);
    BufferedImage letters =
        new BufferedImage(mask.width(), mask.height(), BufferedImage.TYPE_INT_ARGB);
    letters.setRGB(0, 0, mask.width(), mask.height(), pixels, 0, mask.width());
    return letters;
  }
}
