package dev.facespace.app.report;

import dev.facespace.image.Image;
import dev.facespace.image.Size;

/**
 * A small picture with its caption.
 *
 * @param address the picture as a {@code data:} address
 */
record Tile(Image picture, String address, String caption) {
  private static final Size LARGEST = new Size(200, 200);

  static Tile of(Image picture, String caption) {
    Image small = picture.fittedInto(LARGEST);
    return new Tile(small, Markup.address("image/jpeg", small.toJpeg(90)), caption);
  }
}
