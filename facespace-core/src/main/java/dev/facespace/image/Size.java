package dev.facespace.image;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A picture's extent in pixels, at least 1×1. */
public record Size(int width, int height) {
  public Size {
    if (width < 1 || height < 1) {
      throw new IllegalArgumentException(
          "A size must be at least 1x1, not " + width + "x" + height + ".");
    }
  }

  /** Reads what {@link #toString} writes. */
  public static Size parse(String text) {
    Matcher sides = Pattern.compile("(\\d{1,6})[xX×](\\d{1,6})").matcher(text);
    if (!sides.matches()) {
      throw new IllegalArgumentException("The size '" + text + "' is not of the form 64x80.");
    }
    return new Size(Integer.parseInt(sides.group(1)), Integer.parseInt(sides.group(2)));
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
