package dev.facespace.app.report;

import dev.facespace.image.Image;
import dev.facespace.image.Size;

/**
 * A small picture with its caption.
 *
 * @param address the picture as a {@code data:} address
 */
record Captioned(Image picture, String address, String caption) {
  private static final Size LARGEST = new Size(200, 200);

  static Captioned of(Image picture, String caption) {
    Image small = picture.fittedInto(LARGEST);
    return new Captioned(small, Markup.address("image/jpeg", small.toJpeg(90)), caption);
  }
}
