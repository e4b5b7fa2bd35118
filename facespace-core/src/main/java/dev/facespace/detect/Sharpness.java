package dev.facespace.detect;

import dev.facespace.image.Border;
import dev.facespace.image.Image;
import dev.facespace.image.Plane;
import dev.facespace.image.Size;

/**
 * Tells a blurred face from a sharp one, by how much of its edges' strength lies in the finest
 * detail.
 */
final class Sharpness {

  /** Small enough that a sharp face of the usual smallest size fills it. */
  private static final int SIDE = 32;

  /** From the brow to the mouth, with no hair or background. */
  private static final Framing MIDDLE = new Framing(new Size(SIDE, SIDE), 0.52, 0.23);

  /**
   * About 3% of sharp portraits of any age lie below this, and as few faces enlarged from 16 pixels
   * above it.
   */
  private static final double LEAST = 0.52;

  private Sharpness() {}

  /** By the Laplacian's root mean square over the gradient's. */
  static boolean isBlurred(Image image, Face face) {
    float[] grey =
        Plane.of(image.warp(MIDDLE.transform(face), MIDDLE.size(), Border.REPLICATE)).values();
    double fine = 0;
    double edges = 0;
    for (int y = 1; y < SIDE - 1; y++) {
      for (int x = 1, at = y * SIDE + 1; x < SIDE - 1; x++, at++) {
        double bend =
            4 * grey[at] - grey[at - 1] - grey[at + 1] - grey[at - SIDE] - grey[at + SIDE];
        double across = grey[at + 1] - grey[at - 1];
        double down = grey[at + SIDE] - grey[at - SIDE];
        fine += bend * bend;
        edges += across * across + down * down;
      }
    }
    return fine < LEAST * LEAST * edges;
  }
}
