package dev.facespace.image;

import dev.facespace.internal.Internal;
import java.util.List;

/** The map (x, y) → (a·x + b·y + tx, c·x + d·y + ty). */
public record Affine(double a, double b, double tx, double c, double d, double ty) {
  public static final Affine IDENTITY = new Affine(1, 0, 0, 0, 1, 0);

  public Affine {
    if (!Double.isFinite(a + b + tx + c + d + ty)) {
      throw new IllegalArgumentException(
          "A transform must be finite, not [%s %s %s; %s %s %s].".formatted(a, b, tx, c, d, ty));
    }
  }

  public static Affine translation(double dx, double dy) {
    return new Affine(1, 0, dx, 0, 1, dy);
  }

  public static Affine scaling(double factor) {
    return scaling(factor, factor);
  }

  public static Affine scaling(double alongX, double alongY) {
    return new Affine(alongX, 0, 0, 0, alongY, 0);
  }

  /** A turn about the origin from the x axis toward the y axis: clockwise on a screen. */
  public static Affine rotation(double radians) {
    double cos = Math.cos(radians);
    double sin = Math.sin(radians);
    return new Affine(cos, -sin, 0, sin, cos, 0);
  }

  /**
   * The rotation, uniform scaling and shift that bring each point nearest to its partner, by least
   * squares (Umeyama 1991). It never mirrors. At least two of {@code from} must differ.
   */
  public static Affine similarity(List<Point> from, List<Point> to) {
    if (from.size() != to.size() || from.stream().distinct().count() < 2) {
      throw new IllegalArgumentException(
          "A similarity needs 2 or more distinct points and as many partners, not %s and %s."
              .formatted(from, to));
    }
    Point source = centroid(from);
    Point target = centroid(to);
    double dot = 0;
    double cross = 0;
    double spread = 0;
    for (int i = 0; i < from.size(); i++) {
      double x = from.get(i).x() - source.x();
      double y = from.get(i).y() - source.y();
      double u = to.get(i).x() - target.x();
      double v = to.get(i).y() - target.y();
      dot += x * u + y * v;
      cross += x * v - y * u;
      spread += x * x + y * y;
    }
    double cos = dot / spread;
    double sin = cross / spread;
    return translation(-source.x(), -source.y())
        .then(new Affine(cos, -sin, target.x(), sin, cos, target.y()));
  }

  private static Point centroid(List<Point> points) {
    return new Point(
        points.stream().mapToDouble(Point::x).sum() / points.size(),
        points.stream().mapToDouble(Point::y).sum() / points.size());
  }

  public Point apply(Point point) {
    return new Point(a * point.x() + b * point.y() + tx, c * point.x() + d * point.y() + ty);
  }

  /** The smallest upright box around where this box goes. */
  public Box bounds(Box box) {
    return Box.around(
        apply(box.center()),
        Math.abs(a) * box.width() + Math.abs(b) * box.height(),
        Math.abs(c) * box.width() + Math.abs(d) * box.height());
  }

  public Affine inverse() {
    double det = a * d - b * c;
    if (det == 0) {
      throw new IllegalArgumentException(this + " flattens the plane, so it has no inverse.");
    }
    return translation(-tx, -ty).then(new Affine(d / det, -b / det, 0, -c / det, a / det, 0));
  }

  /** This map first, and then the next. */
  public Affine then(Affine next) {
    return new Affine(
        next.a * a + next.b * c,
        next.a * b + next.b * d,
        next.a * tx + next.b * ty + next.tx,
        next.c * a + next.d * c,
        next.c * b + next.d * d,
        next.c * tx + next.d * ty + next.ty);
  }

  /** The factor by which lengths grow; its geometric mean, if that depends on their direction. */
  public double scale() {
    return Math.sqrt(Math.abs(a * d - b * c));
  }

  /** Unlike {@code equals}, this takes −0 for 0. */
  @Internal
  public boolean isIdentity() {
    return a == 1 && b == 0 && tx == 0 && c == 0 && d == 1 && ty == 0;
  }
}
