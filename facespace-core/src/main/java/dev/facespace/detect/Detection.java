package dev.facespace.detect;

import dev.facespace.image.Affine;
import dev.facespace.image.Box;
import dev.facespace.image.Point;
import java.util.List;

/**
 * A square that may hold a face, from brow to chin.
 *
 * @param roll the angle of the line through the eyes, clockwise on the screen, in radians
 * @param logit the evidence: the log of the odds that it is a face
 */
record Detection(Point center, double side, double roll, double logit) {
  /** A face seen before, as yet without evidence for or against. */
  static Detection of(Face face) {
    List<Point> points = face.landmarks();
    double roll = points.isEmpty() ? 0 : direction(points.get(0), points.get(1));
    return new Detection(
        face.box().center(), Math.max(face.box().width(), face.box().height()), roll, 0);
  }

  static double direction(Point from, Point to) {
    return Math.atan2(to.y() - from.y(), to.x() - from.x());
  }

  Box box() {
    return Box.around(center, side, side);
  }

  Detection withLogit(double other) {
    return new Detection(center, side, roll, other);
  }

  /** To a square view that has this face upright in its middle and is {@code sides} faces wide. */
  Affine view(int pixels, double sides, boolean mirrored) {
    double scale = pixels / (side * sides);
    double cos = scale * Math.cos(roll);
    double sin = scale * Math.sin(roll);
    double flip = mirrored ? -1 : 1;
    return Affine.translation(-center.x(), -center.y())
        .then(new Affine(flip * cos, flip * sin, pixels / 2.0, -sin, cos, pixels / 2.0));
  }

  /** This face after a similarity transform, which may mirror. */
  Detection moved(Affine by) {
    Point middle = by.apply(center);
    Point along = by.apply(new Point(center.x() + Math.cos(roll), center.y() + Math.sin(roll)));
    boolean mirrors = by.a() * by.d() < by.b() * by.c();
    return new Detection(
        middle,
        side * by.scale(),
        mirrors ? direction(along, middle) : direction(middle, along),
        logit);
  }
}
