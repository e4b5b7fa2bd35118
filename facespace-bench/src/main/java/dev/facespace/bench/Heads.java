package dev.facespace.bench;

import dev.facespace.image.Affine;
import dev.facespace.image.Border;
import dev.facespace.image.Image;

/** Brings still photos to life, for clips. */
final class Heads {
  private Heads() {}

  /** The photo tilted, sheared and stretched, differently at every moment. */
  static Image swaying(Image photo, double seconds) {
    Affine toMiddle = Affine.translation(-photo.width() / 2.0, -photo.height() / 2.0);
    double wide = 1 + 0.06 * Math.sin(3.7 * seconds);
    Affine nod = new Affine(wide, 0.06 * Math.sin(1.3 * seconds), 0, 0, 1, 0);
    Affine tilt = Affine.rotation(0.15 * Math.sin(2.1 * seconds));
    return photo.warp(
        toMiddle.then(nod).then(tilt).then(toMiddle.inverse()), photo.size(), Border.REPLICATE);
  }
}
