package dev.facespace.app.report;

import dev.facespace.gallery.FaceSpace;
import dev.facespace.image.Point;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.subspace.Ellipse;
import dev.facespace.subspace.Gaussian;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The samples on the first two axes of one or two spaces, with each label's Gaussian. */
final class ScatterPlots {
  private static final int MOST_POINTS = FaceSpace.MOST_FACES;

  /** With more labels than this, only the commonest few are coloured. */
  private static final int ALL_COLOURED = 10;

  private static final int FEW = 7;

  /** The squared Mahalanobis distance of a contour: two standard deviations. */
  private static final double CONTOUR = 4;

  private static final int CORNERS = 60;

  private final Labels labels;
  private final Wording words;
  private final List<String> coloured;

  /** Whether each sample has a label of its own, so that they are drawn as one group. */
  private final boolean unlabelled;

  private final Numbers numbers = new Numbers("space", "name", "axis1", "axis2");
  private final Map<String, Integer> axes = new HashMap<>();

  ScatterPlots(Labels labels, Wording words) {
    this.labels = labels;
    this.words = words;
    int count = labels.names().size();
    this.unlabelled = count > ALL_COLOURED && !labels.hasClasses();
    this.coloured = unlabelled ? List.of("") : coloured(labels);
  }

  /** The labels that get a colour of their own, in the order of the series. */
  static List<String> coloured(Labels labels) {
    int count = labels.names().size();
    return labels.groups().keySet().stream()
        .limit(count > ALL_COLOURED ? FEW : count)
        .sorted()
        .toList();
  }

  /** Adds a space in which the samples have these weights, on one axis at least. */
  ScatterPlots with(String space, Matrix weights) {
    axes.put(space, weights.columns());
    for (int row : labels.sample(MOST_POINTS)) {
      numbers.add(
          space,
          labels.nameOf(row),
          weights.get(row, 0),
          weights.columns() > 1 ? weights.get(row, 1) : "");
    }
    return this;
  }

  Figure figure(String id, String title, String meaning) {
    List<Drawing> charts = new ArrayList<>();
    numbers.by("space").forEach((space, own) -> charts.add(chart(space, own)));
    String points =
        labels.size() > MOST_POINTS
            ? words.say("%,d of the %,d {faces} are drawn.", MOST_POINTS, labels.size())
            : words.say("Each mark is a {face}.");
    if (!unlabelled && coloured.size() < labels.names().size()) {
      points += words.say(" The %d {people} with the most {faces} are coloured.", FEW);
    }
    return Figure.titled(id, title, words)
        .finding("%s", points)
        .explained(
            "%s An ellipse is the contour of a fitted Gaussian at two standard deviations, which"
                + " holds 86%% of its mass.%s",
            words.say(meaning),
            axes.containsValue(1)
                ? " A space with one axis shows each Gaussian's bell instead."
                : "")
        .withCharts(numbers, charts);
  }

  private Drawing chart(String space, Numbers own) {
    boolean flat = Objects.equals(axes.get(space), 1);
    Map<String, List<Point>> marks = new LinkedHashMap<>();
    (unlabelled ? Map.of("", own) : own.by("name"))
        .forEach(
            (name, rows) ->
                marks.put(name, flat ? onLine(rows) : Chart.points(rows, "axis1", "axis2")));
    List<List<Point>> series =
        coloured.stream().map(name -> marks.getOrDefault(name, List.of())).toList();
    List<List<Point>> outlines = series.stream().map(points -> outline(points, flat)).toList();
    List<Point> all =
        Stream.concat(marks.values().stream(), outlines.stream()).flatMap(List::stream).toList();
    Chart chart =
        new Chart(
            space,
            Axis.linear("First axis", all.stream().mapToDouble(Point::x)),
            Axis.linear(flat ? "Density" : "Second axis", all.stream().mapToDouble(Point::y)),
            coloured);
    marks.entrySet().stream()
        .filter(group -> !coloured.contains(group.getKey()))
        .forEach(group -> group.getValue().forEach(chart::speck));
    double radius = series.stream().mapToInt(List::size).sum() > 500 ? 1.4 : 2.3;
    for (int i = 0; i < series.size(); i++) {
      for (Point point : series.get(i)) {
        chart.marker(point, i, radius);
      }
    }
    for (int i = 0; i < series.size(); i++) {
      if (!outlines.get(i).isEmpty()) {
        chart.region(outlines.get(i), i);
      }
    }
    return chart.drawing();
  }

  private static List<Point> outline(List<Point> points, boolean flat) {
    return points.stream().distinct().count() < 3
        ? List.of()
        : flat ? bell(points) : contour(points);
  }

  private static List<Point> onLine(Numbers rows) {
    return Arrays.stream(rows.column("axis1")).mapToObj(x -> new Point(x, 0)).toList();
  }

  private static List<Point> contour(List<Point> points) {
    Ellipse ellipse = fit(points, point -> new double[] {point.x(), point.y()}).contour(CONTOUR);
    return IntStream.rangeClosed(0, CORNERS)
        .mapToObj(i -> ellipse.point(2 * Math.PI * i / CORNERS))
        .map(corner -> new Point(corner[0], corner[1]))
        .toList();
  }

  private static List<Point> bell(List<Point> points) {
    Gaussian gaussian = fit(points, point -> new double[] {point.x()});
    double reach = gaussian.contour(3.5 * 3.5).halfLengths()[0];
    return IntStream.rangeClosed(0, CORNERS)
        .mapToDouble(i -> gaussian.mean()[0] + reach * (2.0 * i / CORNERS - 1))
        .mapToObj(x -> new Point(x, gaussian.density(x)))
        .toList();
  }

  private static Gaussian fit(List<Point> points, Function<Point, double[]> values) {
    return Gaussian.fit(Samples.of(points.stream().map(values).toArray(double[][]::new)));
  }

  /** PCA's plane, beside LDA's if there is one. */
  static Figure comparing(
      Labels labels, Wording words, Matrix principal, Optional<Matrix> discriminant) {
    ScatterPlots plots = new ScatterPlots(labels, words).with("PCA", principal);
    String pca = "PCA looks for the directions in which the {faces} vary most, whatever the cause.";
    if (discriminant.isEmpty()) {
      return plots.figure("planes", "The {faces} in two dimensions", pca);
    }
    String lda =
        " LDA uses the labels, and looks for those that keep each {person} together and apart from the others.";
    plots.with("LDA", discriminant.get());
    return plots.figure("planes", "The {people} under PCA and under LDA", pca + lda);
  }
}
