package dev.facespace.image;

/** An upright rectangle, given by its top left corner and its extent. */
public record Box(double x, double y, double width, double height) {
  public Box {
    if (!Double.isFinite(x + y + width + height) || width < 0 || height < 0) {
      throw new IllegalArgumentException(
          "A box must be finite, with sides of 0 or more, not %sx%s at (%s, %s)."
              .formatted(width, height, x, y));
    }
  }

  /** The whole of a picture of this size. */
  public static Box of(Size size) {
    return new Box(0, 0, size.width(), size.height());
  }

  public static Box around(Point center, double width, double height) {
    return new Box(center.x() - width / 2, center.y() - height / 2, width, height);
  }

  public Point center() {
    return new Point(x + width / 2, y + height / 2);
  }

  public double area() {
    return width * height;
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() < x + width && point.y() >= y && point.y() < y + height;
  }

  /** The part that both cover, which has no area if they are apart. */
  public Box intersection(Box other) {
    double left = Math.max(x, other.x);
    double top = Math.max(y, other.y);
    double right = Math.min(x + width, other.x + other.width);
    double bottom = Math.min(y + height, other.y + other.height);
    return new Box(left, top, Math.max(0, right - left), Math.max(0, bottom - top));
  }

  /** Intersection over union: 0 for boxes that are apart, 1 for equal ones. */
  public double overlap(Box other) {
    double shared = intersection(other).area();
    return shared == 0 ? 0 : shared / (area() + other.area() - shared);
  }

  public Box clippedTo(Size size) {
    return intersection(of(size));
  }

  /** Grown or shrunk about its centre. */
  public Box scaled(double factor) {
    return around(center(), width * factor, height * factor);
  }
}
