package dev.facespace.internal.media.decoders;

import dev.facespace.image.Image;
import dev.facespace.image.Size;
import java.util.Optional;

/** Pictures laid one over another, on a background that lies on white. Not thread-safe. */
final class Layers {
  private static final int OPAQUE = 255;

  private final Size size;
  private final byte[] rgb;

  /** The background is red, green, blue and alpha, in 16 bits each. */
  Layers(Size size, long background) {
    this.size = size;
    rgb = new byte[(int) (3 * size.area())];
    for (int i = 0; i < rgb.length; i++) {
      byte colour = (byte) (background >> (56 - 16 * (i % 3)));
      rgb[i] = mixed((byte) 0xFF, colour, (int) (background >> 8) & 0xFF);
    }
  }

  /** Adds an RGB picture, which may reach beyond any edge. */
  void add(Image picture, Optional<Image> alpha, long left, long top) {
    byte[] colours = picture.pixels();
    byte[] opacities =
        alpha.map(plane -> plane.resize(picture.size()).toGrey().pixels()).orElse(new byte[0]);
    long right = Math.min(size.width(), left + picture.width());
    long bottom = Math.min(size.height(), top + picture.height());
    for (long y = Math.max(0, top); y < bottom; y++) {
      for (long x = Math.max(0, left); x < right; x++) {
        int from = (int) ((y - top) * picture.width() + x - left);
        int to = (int) (y * size.width() + x);
        int opacity = alpha.isPresent() ? opacities[from] & 0xFF : OPAQUE;
        for (int channel = 0; channel < 3; channel++) {
          rgb[3 * to + channel] =
              mixed(rgb[3 * to + channel], colours[3 * from + channel], opacity);
        }
      }
    }
  }

  private static byte mixed(byte below, byte above, int opacity) {
    int sum = (below & 0xFF) * (OPAQUE - opacity) + (above & 0xFF) * opacity;
    return (byte) ((sum + OPAQUE / 2) / OPAQUE);
  }

  Image toImage() {
    return Image.rgb(size.width(), size.height(), rgb);
  }
}
