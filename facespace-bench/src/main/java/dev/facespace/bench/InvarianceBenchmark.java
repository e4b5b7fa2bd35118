package dev.facespace.bench;

import static dev.facespace.feature.FeatureExtractor.chain;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.evaluate.Distortion;
import dev.facespace.evaluate.Evaluation;
import dev.facespace.evaluate.Outcome;
import dev.facespace.evaluate.Split;
import dev.facespace.feature.ColorHistogram;
import dev.facespace.feature.FeatureExtractor;
import dev.facespace.feature.Gabor;
import dev.facespace.feature.Grid;
import dev.facespace.feature.Lbp;
import dev.facespace.feature.Pixels;
import dev.facespace.feature.ShapeContext;
import dev.facespace.feature.TanTriggs;
import dev.facespace.image.Size;
import dev.facespace.recipe.Recipe;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Prints the tables of docs/invariance.md: accuracy as the test pictures are changed. */
final class InvarianceBenchmark implements Benchmark {
  private static final List<Distortion> CHANGES =
      Stream.of("shift=0.1", "scale=0.8", "turn=15", "turn=90", "occlude=0.15", "relight=3")
          .map(Distortion::parse)
          .toList();

  @Override
  public void run(Bench bench) {
    Grid grid = Grid.of(4, 4);
    Map<String, FeatureExtractor> extractors = new LinkedHashMap<>();
    extractors.put("Grey pixels", Pixels.of(new Size(32, 32)));
    extractors.put("Colour histogram, one cell", ColorHistogram.of(8, Grid.WHOLE));
    extractors.put("Shape context, one cell", ShapeContext.of(200, Grid.WHOLE));
    extractors.put("Gabor magnitudes, 4×4", Gabor.magnitudes(4, grid));
    extractors.put(
        "Tan–Triggs, then the same", chain(TanTriggs.standard(), Gabor.magnitudes(4, grid)));
    extractors.put("Gabor phases, 4×4", Gabor.phases(4, grid));
    extractors.put("LBP, 4×4", Lbp.of(2, grid));
    extractors.put(
        "LBP by brightness, one cell", Lbp.of(2, Grid.WHOLE).withMargin(4).byBrightness());

    Recipe objects = Recipe.named("objects");
    Split things = split(bench, "coil20-4");
    header("Feature");
    extractors.forEach((name, extractor) -> row(name, objects.withExtractor(extractor), things));
    row("`objects`", objects, things);

    Split faces = split(bench, "orl-5");
    header("Recipe");
    for (String name : List.of("eigenfaces", "fisherfaces", "local", "auto")) {
      row("`" + name + "`", Recipe.named(name).aligned(), faces);
    }
  }

  /** The split's training pictures, and every third of its test pictures. */
  private static Split split(Bench bench, String name) {
    List<Labelled> test = Source.read(bench.data().resolve("splits/" + name + "-test.csv"));
    return Split.given(
        Source.read(bench.data().resolve("splits/" + name + "-train.csv")),
        IntStream.iterate(0, i -> i < test.size(), i -> i + 3).mapToObj(test::get).toList());
  }

  private static void header(String what) {
    System.out.printf(
        "%n| %s | unchanged %s%n", what, cells(CHANGES.stream().map(c -> "`" + c + "`")));
    System.out.println("|---".repeat(CHANGES.size() + 2) + "|");
  }

  private static void row(String name, Recipe recipe, Split split) {
    List<Outcome> outcomes = new Evaluation(List.of(recipe), CHANGES, 1).run(split);
    Stream<String> percents =
        outcomes.stream().map(o -> String.format(Locale.ROOT, "%.0f", 100 * o.accuracy().share()));
    System.out.println("| " + name + " " + cells(percents));
  }

  private static String cells(Stream<String> texts) {
    return texts.collect(Collectors.joining(" | ", "| ", " |"));
  }
}
