package dev.facespace.app.report;

import dev.facespace.app.report.Drawing.Anchor;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.TableModel;
import dev.facespace.subspace.Subspace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** What the first axes of a table's subspaces are made of. */
final class Loadings {
  private static final int MOST_BARS = 10;
  private static final int LINE = 20;
  private static final int TOP = 24;
  private static final int NAMES = 140;
  private static final int ZERO = 220;
  private static final int REACH = 72;

  private Loadings() {}

  static Figure of(TableModel model) {
    Numbers numbers = new Numbers("axis", "column", "loading");
    add(numbers, "PCA", model.principal().subspace(), model.columnNames());
    model.discriminant().ifPresent(lda -> add(numbers, "LDA", lda.subspace(), model.columnNames()));
    List<Drawing> charts = new ArrayList<>();
    numbers.by("axis").forEach((axis, own) -> charts.add(bars(axis, own)));
    return Figure.titled("loadings", "What the axes are made of", Wording.ROWS)
        .finding(
            "The first principal component leans most on %s.",
            model.columnNames().get(heaviest(numbers.by("axis").values().iterator().next()).get(0)))
        .explained(
            "An axis is a weighted sum of the columns, scaled here to length 1. The bars are its"
                + " largest weights; turning all of their signs gives the same axis. %s",
            model.isStandardized()
                ? "Each column was divided by its standard deviation first."
                : "They depend on the columns' units: if those differ, use --standardize.")
        .withCharts(numbers, charts);
  }

  private static void add(Numbers numbers, String method, Subspace space, List<String> columns) {
    Matrix axes = space.truncated(2).basis().withUnitRows();
    for (int axis = 0; axis < axes.rows(); axis++) {
      for (int column = 0; column < columns.size(); column++) {
        numbers.add(method + " axis " + (axis + 1), columns.get(column), axes.get(axis, column));
      }
    }
  }

  private static List<Integer> heaviest(Numbers axis) {
    double[] loadings = axis.column("loading");
    return IntStream.range(0, loadings.length)
        .boxed()
        .sorted(Comparator.comparingDouble(i -> -Math.abs(loadings[i])))
        .limit(MOST_BARS)
        .toList();
  }

  private static Drawing bars(String title, Numbers axis) {
    double[] loadings = axis.column("loading");
    List<String> names = axis.texts("column");
    List<Integer> shown = heaviest(axis);
    Drawing drawing = new Drawing(Chart.WIDTH, TOP + LINE * shown.size() + 8);
    drawing.text(title, ZERO, 10, Anchor.MIDDLE, Ink.TEXT);
    for (int i = 0; i < shown.size(); i++) {
      double value = loadings[shown.get(i)];
      double y = TOP + LINE * (i + 0.5);
      String written = String.format(Locale.ROOT, "%.2f", value).replace('-', '−');
      drawing
          .text(Drawing.fitted(names.get(shown.get(i)), NAMES - 4), NAMES, y, Anchor.END, Ink.TEXT)
          .box(ZERO, y - 7, REACH * value, 14, value < 0 ? Ink.VERMILION : Ink.BLUE, 0.9)
          .text(written, Chart.WIDTH - 4, y, Anchor.END, Ink.MUTED);
    }
    return drawing.line(ZERO, TOP, ZERO, TOP + LINE * shown.size(), Ink.MUTED);
  }
}
