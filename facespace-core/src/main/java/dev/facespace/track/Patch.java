package dev.facespace.track;

import dev.facespace.image.Image;
import dev.facespace.internal.linalg.Vectors;

/** A small square of grey pixels, compared by normalised cross-correlation. Immutable. */
final class Patch {

  /** Pixels a side: enough to show eyes and mouth, and few enough to try 169 shifts a frame. */
  static final int SIDE = 24;

  /** Centred, and of unit length unless the square is flat. */
  private final float[] values = new float[SIDE * SIDE];

  /** Takes a picture of {@link #SIDE} pixels a side. */
  Patch(Image square) {
    byte[] grey = square.toGrey().pixels();
    double sum = 0;
    double squares = 0;
    for (byte pixel : grey) {
      sum += pixel & 0xFF;
      squares += (pixel & 0xFF) * (pixel & 0xFF);
    }
    for (int i = 0; i < grey.length; i++) {
      values[i] = (float) (((grey[i] & 0xFF) - sum / grey.length) / length(sum, squares));
    }
  }

  double correlation(Patch other) {
    return Vectors.dot(values, other.values);
  }

  /** With the square at this place in rows of grey pixels. */
  double correlation(byte[] grey, int width, int left, int top) {
    int sum = 0;
    int squares = 0;
    float product = 0;
    for (int y = 0; y < SIDE; y++) {
      for (int x = 0, row = (top + y) * width + left; x < SIDE; x++) {
        int pixel = grey[row + x] & 0xFF;
        sum += pixel;
        squares += pixel * pixel;
        product += pixel * values[y * SIDE + x];
      }
    }
    return product / length(sum, squares);
  }

  private static double length(double sum, double squares) {
    return Math.sqrt(Math.max(1, squares - sum * sum / (SIDE * SIDE)));
  }
}
