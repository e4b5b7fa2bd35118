package dev.facespace.app.report;

import dev.facespace.app.report.Drawing.Anchor;
import dev.facespace.image.Point;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A frame with two axes, a title and a legend, in which points are placed by their values. */
final class Chart {
  static final int WIDTH = 340;

  private static final int RIGHT = WIDTH - 18;
  private static final int TOP = 28;
  private static final int BOTTOM = 238;
  private static final int LEGEND = BOTTOM + 56;
  private static final int LINE = 18;
  private static final int MOST_MARKERS = 20;

  private final Axis x;
  private final Axis y;
  private final double left;
  private final Drawing drawing;

  /** The legend names the series in their order, unless there is only one and it has no name. */
  Chart(String title, Axis x, Axis y, List<String> series) {
    List<String> legend = series.equals(List.of("")) ? List.of() : series;
    this.x = x;
    this.y = y;
    this.left =
        Math.max(
            54,
            24 + y.ticks().stream().map(y::written).mapToDouble(Drawing::widthOf).max().orElse(0));
    double widest = legend.stream().mapToDouble(Drawing::widthOf).max().orElse(0) + 28;
    int across =
        legend.size() > 3
            ? Math.max(2, (int) (WIDTH / widest))
            : widest * legend.size() < WIDTH ? Math.max(1, legend.size()) : 1;
    drawing = new Drawing(WIDTH, LEGEND - 6 + LINE * ((legend.size() + across - 1) / across));
    drawing.text(title, (left + RIGHT) / 2.0, 10, Anchor.MIDDLE, Ink.TEXT);
    frame();
    double step = Math.min(widest, (double) WIDTH / across);
    for (int i = 0; i < legend.size(); i++) {
      int line = i / across;
      Point at =
          new Point((WIDTH - step * across) / 2 + 8 + i % across * step, LEGEND + LINE * line);
      drawing.marker(at, i, 4);
      drawing.text(
          Drawing.fitted(legend.get(i), step - 20), at.x() + 10, at.y(), Anchor.START, Ink.TEXT);
    }
  }

  /** A line for each of the named series, through two of their columns. */
  static Drawing lines(
      String title, Map<String, Numbers> series, String xColumn, Axis x, String yColumn, Axis y) {
    Chart chart = new Chart(title, x, y, List.copyOf(series.keySet()));
    int index = 0;
    for (Numbers own : series.values()) {
      List<Point> points = points(own, xColumn, yColumn);
      chart.line(points, index, 1.8);
      int stride = points.size() > MOST_MARKERS ? points.size() / 5 : 1;
      for (int i = 0; i < points.size() && (stride == 1 || series.size() > 1); i += stride) {
        chart.marker(points.get(i), index, 2.8);
      }
      index++;
    }
    return chart.drawing;
  }

  static List<Point> points(Numbers numbers, String xColumn, String yColumn) {
    double[] xs = numbers.column(xColumn);
    double[] ys = numbers.column(yColumn);
    return IntStream.range(0, xs.length).mapToObj(i -> new Point(xs[i], ys[i])).toList();
  }

  private void frame() {
    for (double tick : x.ticks()) {
      double at = place(new Point(tick, 0)).x();
      drawing.line(at, TOP, at, BOTTOM, Ink.GRID);
      drawing.text(x.written(tick), at, BOTTOM + 15, Anchor.MIDDLE, Ink.MUTED);
    }
    for (double tick : y.ticks()) {
      double at = place(new Point(0, tick)).y();
      drawing.line(left, at, RIGHT, at, Ink.GRID);
      drawing.text(y.written(tick), left - 5, at, Anchor.END, Ink.MUTED);
    }
    drawing
        .line(left, BOTTOM, RIGHT, BOTTOM, Ink.MUTED)
        .line(left, TOP, left, BOTTOM, Ink.MUTED)
        .text(x.label(), (left + RIGHT) / 2.0, BOTTOM + 33, Anchor.MIDDLE, Ink.MUTED)
        .text(y.label(), 8, (TOP + BOTTOM) / 2.0, Anchor.UPRIGHT, Ink.MUTED);
  }

  void line(List<Point> values, int series, double width) {
    drawing.add(new Drawing.Line(places(values), Ink.ofSeries(series), width));
  }

  /** An outline with a faint fill. */
  void region(List<Point> values, int series) {
    drawing.add(new Drawing.Area(places(values), Ink.ofSeries(series), 0.08));
    line(values, series, 1.2);
  }

  void marker(Point value, int series, double radius) {
    drawing.marker(place(value), series, radius);
  }

  /** A point that belongs to none of the series. */
  void speck(Point value) {
    drawing.add(new Drawing.Dot(place(value), 1.3, Ink.MUTED, 0.35));
  }

  Drawing drawing() {
    return drawing;
  }

  private List<Point> places(List<Point> values) {
    return values.stream().map(this::place).toList();
  }

  private Point place(Point value) {
    return new Point(
        left + (RIGHT - left) * x.place(value.x()), BOTTOM - (BOTTOM - TOP) * y.place(value.y()));
  }
}
