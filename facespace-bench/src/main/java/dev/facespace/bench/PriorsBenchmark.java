package dev.facespace.bench;

import dev.facespace.data.Labelled;
import dev.facespace.data.Source;
import dev.facespace.linalg.Matrix;
import dev.facespace.recipe.Likeness;
import dev.facespace.recipe.Recipe;
import dev.facespace.recipe.Specimen;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import org.apache.commons.math3.distribution.NormalDistribution;

/**
 * Derives the constants in the library's {@code Prior}: a normal tail through two upper quantiles
 * of the closeness of different people's signatures, each the worst over several sets.
 */
final class PriorsBenchmark implements Benchmark {
  private static final double NEAR = 1e-2;
  private static final double FAR = 3e-4;

  @Override
  public void run(Bench bench) {
    for (String name : List.of("auto", "local", "fisherfaces")) {
      derive(bench, Recipe.named(name), "lfw/people", "orl", "yale");
      derive(bench, Recipe.named(name).aligned(), "orl", "yaleb");
    }
  }

  private static void derive(Bench bench, Recipe recipe, String... sets) {
    double near = Double.NEGATIVE_INFINITY;
    double far = Double.NEGATIVE_INFINITY;
    double median = Double.NEGATIVE_INFINITY;
    for (String set : sets) {
      List<Labelled> photos = Source.read(bench.data().resolve(set));
      Set<String> half = Subjects.fittingHalf(photos);
      double[] closeness =
          closeness(
              Subjects.read(recipe, photos.stream().filter(p -> half.contains(p.name())).toList()));
      near = Math.max(near, closeness[(int) (closeness.length * (1 - NEAR))]);
      median = Math.max(median, closeness[closeness.length / 2]);
      far = Math.max(far, closeness[(int) (closeness.length * (1 - FAR))]);
    }
    NormalDistribution normal = new NormalDistribution();
    double nearDeviates = normal.inverseCumulativeProbability(1 - NEAR);
    double deviation = (far - near) / (normal.inverseCumulativeProbability(1 - FAR) - nearDeviates);
    Bench.report("`" + recipe + "`, mean", near - nearDeviates * deviation, "");
    Bench.report("`" + recipe + "`, deviation", deviation, "");
    Bench.report("`" + recipe + "`, median", median, "");
  }

  /** The negated logarithm of the cosine distance of every two faces of two people, sorted. */
  private static double[] closeness(Subjects subjects) {
    Likeness likeness = subjects.recipe().likeness();
    List<Matrix> people =
        subjects.people().values().stream()
            .map(faces -> likeness.signatures(faces.stream().map(Specimen::appearance).toList()))
            .toList();
    DoubleStream.Builder closeness = DoubleStream.builder();
    for (int person = 1; person < people.size(); person++) {
      Matrix earlier = Matrix.stack(people.subList(0, person));
      Matrix similarities = people.get(person).timesTransposed(earlier);
      for (int row = 0; row < similarities.rows(); row++) {
        for (float similarity : similarities.row(row)) {
          closeness.add(-Math.log(1 - similarity));
        }
      }
    }
    return closeness.build().sorted().toArray();
  }
}
