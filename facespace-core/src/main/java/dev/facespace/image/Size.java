package dev.facespace.image;

/** A picture's extent in pixels, at least 1×1. */
public record Size(int width, int height) {
  public Size {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException(
          "A size must be at least 1x1, not " + width + "x" + height + ".");
    }
  }

  /** The number of pixels. */
  public long area() {
    return (long) width * height;
  }

  /** As in {@code 92x112}. */
  @Override
  public String toString() {
    return width + "x" + height;
  }
}
