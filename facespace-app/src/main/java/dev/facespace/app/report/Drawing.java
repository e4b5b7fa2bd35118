package dev.facespace.app.report;

import dev.facespace.image.Box;
import dev.facespace.image.Point;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Shapes in the order in which they are painted, for {@link Svg} and {@link Png}. */
final class Drawing {
  /** The size of all letters. A chart is narrow enough for them to be read on a phone. */
  static final int FONT = 12;

  /** Where a text's point lies on it. An upright text runs upward, with the point at its middle. */
  enum Anchor {
    START,
    MIDDLE,
    END,
    UPRIGHT
  }

  sealed interface Shape {}

  record Line(List<Point> points, Ink ink, double width) implements Shape {}

  record Area(List<Point> corners, Ink ink, double opacity) implements Shape {}

  record Dot(Point center, double radius, Ink ink, double opacity) implements Shape {}

  /** One line, whose letters' middle is level with the point. */
  record Text(String text, Point at, Anchor anchor, Ink ink) implements Shape {}

  record Picture(Captioned tile, Box box) implements Shape {}

  record Inset(Drawing drawing, Point corner) implements Shape {}

  final int width;
  final int height;
  private final List<Shape> shapes = new ArrayList<>();

  Drawing(int width, int height) {
    this.width = width;
    this.height = height;
  }

  List<Shape> shapes() {
    return Collections.unmodifiableList(shapes);
  }

  Drawing add(Shape shape) {
    shapes.add(shape);
    return this;
  }

  Drawing line(double x1, double y1, double x2, double y2, Ink ink) {
    return add(new Line(List.of(new Point(x1, y1), new Point(x2, y2)), ink, 1));
  }

  Drawing box(double x, double y, double across, double down, Ink ink, double opacity) {
    List<Point> corners =
        List.of(
            new Point(x, y),
            new Point(x + across, y),
            new Point(x + across, y + down),
            new Point(x, y + down));
    return add(new Area(corners, ink, opacity));
  }

  Drawing text(String text, double x, double y, Anchor anchor, Ink ink) {
    return add(new Text(text, new Point(x, y), anchor, ink));
  }

  /** A series' marker, in its colour and in a form that sets it apart without colour. */
  Drawing marker(Point at, int series, double radius) {
    Ink ink = Ink.ofSeries(series);
    return add(
        switch ((series + series / 7) % 7) {
          case 0 -> new Dot(at, radius, ink, 0.9);
          case 1 -> polygon(at, 4, 0.25, 1.25 * radius, 1, ink);
          case 2 -> polygon(at, 3, -0.5, 1.45 * radius, 1, ink);
          case 3 -> polygon(at, 4, 0, 1.35 * radius, 1, ink);
          case 4 -> polygon(at, 3, 0.5, 1.45 * radius, 1, ink);
          case 5 -> polygon(at, 8, 0.25, 1.7 * radius, 0.4, ink);
          default -> polygon(at, 8, 0, 1.7 * radius, 0.4, ink);
        });
  }

  /** Turned by a multiple of π. It is a star if every second corner has less of the reach. */
  private static Area polygon(
      Point at, int corners, double turn, double reach, double second, Ink ink) {
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < corners; i++) {
      double angle = Math.PI * (turn + 2.0 * i / corners);
      double length = i % 2 == 0 ? reach : reach * second;
      points.add(new Point(at.x() + length * Math.cos(angle), at.y() + length * Math.sin(angle)));
    }
    return new Area(points, ink, 0.9);
  }

  /** The text, with its middle left out if it might not fit into this width. */
  static String fitted(String text, double width) {
    if (widthOf(text) <= width) {
      return text;
    }
    int[] letters = text.codePoints().toArray();
    for (int kept = Math.min(letters.length - 1, (int) width / 4); ; kept--) {
      String shortened =
          new String(letters, 0, kept - kept / 3)
              + "…"
              + new String(letters, letters.length - kept / 3, kept / 3);
      if (kept == 0 || widthOf(shortened) <= width) {
        return shortened;
      }
    }
  }

  /** A generous guess, as the reader's fonts are unknown. */
  static double widthOf(String text) {
    return FONT
        * text.codePoints()
            .mapToDouble(
                c ->
                    c >= 0x1100 || "WMmw@".indexOf(c) >= 0 ? 1 : c >= 'A' && c <= 'Z' ? 0.72 : 0.58)
            .sum();
  }
}
