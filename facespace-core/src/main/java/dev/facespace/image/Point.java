package dev.facespace.image;

/**
 * A position in a picture, with y pointing down. Pixel (i, j) covers [i, i+1) × [j, j+1), so its
 * centre is (i + 0.5, j + 0.5).
 */
public record Point(double x, double y) {
  public double distanceTo(Point other) {
    return Math.hypot(x - other.x, y - other.y);
  }
}
