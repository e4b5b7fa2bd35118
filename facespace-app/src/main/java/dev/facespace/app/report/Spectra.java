package dev.facespace.app.report;

import dev.facespace.internal.Text;
import dev.facespace.internal.output.Words;
import dev.facespace.subspace.Subspace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The figures of eigenvalues. */
final class Spectra {
  private static final double USUAL_SHARE = 0.9;

  private Spectra() {}

  /** For a PCA with at least one component. */
  static Figure ofVariance(Subspace pca, Wording words) {
    Numbers numbers = new Numbers("component", "eigenvalue", "share", "cumulative");
    double[] values = pca.eigenvalues();
    double held = 0;
    String finding = "";
    for (int i = 0; i < values.length; i++) {
      boolean wasShort = held < USUAL_SHARE;
      held = Math.min(1, held + values[i] / pca.totalVariance());
      numbers.add(i + 1, values[i], values[i] / pca.totalVariance(), held);
      if (wasShort) {
        finding = Text.percent(held) + " of the variance lies in " + Words.components(i + 1);
      }
    }
    Map<String, Numbers> series = Map.of("", numbers);
    Axis x = Axis.counts("Component", numbers.column("component"));
    Axis variance = Axis.logarithmic("Eigenvalue (log scale)", values);
    Axis share = Axis.fromZero("Share of the variance", 1).inPercent();
    return Figure.titled("spectrum", "The eigenvalue spectrum", words)
        .finding("%s, out of %,d dimensions.", finding, pca.dimension())
        .explained(
            "An eigenvalue is the variance of the {faces} along one component. The faster they"
                + " fall, the fewer numbers describe a {face} well. A long flat tail is mostly noise,"
                + " and can be dropped.")
        .withCharts(
            numbers,
            List.of(
                Chart.lines("Each component", series, "component", x, "eigenvalue", variance),
                Chart.lines("All components so far", series, "component", x, "cumulative", share)));
  }

  /** For a discriminant space with at least one axis. */
  static Figure ofSeparation(double[] ratios, Wording words) {
    Numbers numbers = new Numbers("axis", "eigenvalue");
    IntStream.range(0, ratios.length).forEach(i -> numbers.add(i + 1, ratios[i]));
    Axis x = Axis.counts("Axis", numbers.column("axis"));
    Axis y = Axis.fromZero("Between ÷ (within + ridge)", ratios);
    return Figure.titled("separation", "How well each discriminant separates", words)
        .finding(
            "On the best axis, the scatter between {people} is %s times the regularised scatter"
                + " within them.",
            Wording.brief(ratios[0]))
        .explained(
            "LDA's eigenvalue is the scatter between the means of the {people}, divided by the"
                + " scatter within each plus the ridge that the shrinkage adds. So the training"
                + " {faces} themselves lie further apart than it says, unless the shrinkage is 0.")
        .withCharts(
            numbers, List.of(Chart.lines("", Map.of("", numbers), "axis", x, "eigenvalue", y)));
  }

  /** For PCAs by name, of which one at least has a component. */
  static Figure ofEach(Map<String, Subspace> spaces, String group, Wording words) {
    Numbers numbers = new Numbers(group, "component", "eigenvalue");
    spaces.forEach(
        (name, space) -> {
          double[] values = space.eigenvalues();
          IntStream.range(0, values.length).forEach(i -> numbers.add(name, i + 1, values[i]));
        });
    Map<String, Numbers> shown = new LinkedHashMap<>();
    numbers.by(group).entrySet().stream()
        .limit(7)
        .forEach(s -> shown.put(s.getKey(), s.getValue()));
    Axis x = Axis.counts("Component", numbers.column("component"));
    Axis y = Axis.logarithmic("Eigenvalue (log scale)", numbers.column("eigenvalue"));
    return Figure.titled("spectra", "The spectrum of each " + group, words)
        .finding("The model has %d subspaces, of which %d are drawn.", spaces.size(), shown.size())
        .explained(
            "Each %1$s has a PCA of its own. A new picture is rebuilt in every one, and goes to the"
                + " %1$s that leaves the least error.",
            group)
        .withCharts(numbers, List.of(Chart.lines("", shown, "component", x, "eigenvalue", y)));
  }
}
