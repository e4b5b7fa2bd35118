package dev.facespace.subspace;

import dev.facespace.internal.Require;
import dev.facespace.internal.linalg.Centered;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Scatter;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.internal.names.Labels;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * Linear discriminant analysis: the axes, at most one fewer than the classes, that best tell
 * classes apart. On pictures of faces they are the Fisherfaces of Belhumeur, Hespanha and Kriegman
 * (1997). A single class has nothing to be told from, and gets its principal components. Immutable
 * and thread-safe.
 */
public final class Lda implements Reducer {
  /** The shrinkage of {@link #regularized}. */
  public static final double DEFAULT_SHRINKAGE = 0.1;

  /** A round bound, far above any use. */
  private static final double LARGEST_SHRINKAGE = 1e6;

  /**
   * Where there are more samples than columns, a column with less than this share of the mean
   * variance gets a ridge in proportion to its own. Otherwise a table's units would silence it.
   */
  private static final double QUIET = 0.1;

  /** Bounds on the components of a first PCA, which the memory otherwise decides. */
  private static final int FEWEST_REDUCED = 64;

  private static final int MOST_REDUCED = 1024;

  /** A reduction need only span the leading components, not tell them apart. */
  private static final double ROUGH_TOLERANCE = 0.5;

  private final double shrinkage;
  private final int limit;

  private Lda(double shrinkage, int limit) {
    this.shrinkage = shrinkage;
    this.limit = limit;
  }

  public static Lda regularized() {
    return withShrinkage(DEFAULT_SHRINKAGE);
  }

  /**
   * Adds {@code shrinkage} times the total variance, which is the centred Gram matrix's mean
   * diagonal, to the diagonal of the within-class scatter. Zero is the textbook method: PCA to N -
   * C components, then LDA.
   */
  public static Lda withShrinkage(double shrinkage) {
    Require.within("shrinkage", shrinkage, 0, LARGEST_SHRINKAGE);
    return new Lda(shrinkage, Integer.MAX_VALUE);
  }

  /** Keeps no more than this many of the best axes. */
  public Lda limitedTo(int components) {
    Require.atLeast("components", components, 1);
    return new Lda(shrinkage, components);
  }

  public Subspace fit(float[][] samples, int[] labels) {
    return fit(Samples.of(samples), labels);
  }

  public Subspace fit(double[][] samples, int[] labels) {
    return fit(Samples.of(samples), labels);
  }

  @Override
  public Subspace fit(Samples samples, int[] labels) {
    Sums.requireLabels(labels, samples.count());
    Labels classes = Labels.sorted(labels);
    if (classes.names().size() <= 1) {
      return Pca.withComponents(limit).fit(samples);
    }
    if (needsPcaFirst(samples.count(), classes.names().size(), samples.dimension())) {
      Subspace reduced = pcaFirst(samples.count(), classes.names().size()).fit(samples);
      return reduced.then(fitTextbook(Samples.of(reduced.project(samples)), labels));
    }
    if (Math.min(samples.count(), samples.dimension()) > Fold.LARGEST_MATRIX) {
      return fit(reader -> reader.accept(samples, labels));
    }
    return samples.count() <= samples.dimension()
        ? fitThroughGram(samples, classes)
        : fit(new Sums().add(samples, labels));
  }

  /** Every sample must have been added with its label. */
  @Override
  public Subspace fit(Sums sums) {
    Scatter scatter = sums.scatter();
    if (!sums.isLabelled()) {
      throw new IllegalArgumentException(
          "Some samples were added without labels; LDA needs them all.");
    }
    int classes = sums.classes().count();
    if (classes == 1) {
      return Pca.withComponents(limit).fit(sums);
    }
    long count = scatter.count();
    if (needsPcaFirst(count, classes, scatter.dimension())) {
      Subspace reduced = pcaFirst(count, classes).fit(sums);
      double[] variances = reduced.eigenvalues();
      Symmetric total = Symmetric.of(variances.length, (i, j) -> i == j ? count * variances[i] : 0);
      DoubleMatrix means =
          sums.classes()
              .weightedMeans(scatter.mean())
              .timesTransposed(DoubleMatrix.of(reduced.basis()));
      return reduced.then(
          solve(new double[variances.length], total, means, count, j -> 0).withUnitAxes());
    }
    Symmetric total = scatter.matrix();
    double trace = total.trace();
    // With no more samples than columns, the ridge is the even one that the Gram route has.
    IntToDoubleFunction share =
        j ->
            count <= total.size()
                ? trace
                : Math.min(trace, total.size() * total.diagonal(j) / QUIET);
    return solve(sums, j -> shrinkage * share.applyAsDouble(j) / count);
  }

  /**
   * Where the sums do not fit in memory, the samples are first reduced to their leading principal
   * components, up to 1,024 as memory allows, and one more pass sums their weights.
   */
  @Override
  public Subspace fit(Batches batches) {
    FirstPass survey = FirstPass.of(batches, true);
    Optional<Sums> sums = survey.sums().filter(Sums::isLabelled);
    if (sums.isPresent()) {
      return fit(sums.get());
    }
    long affordable =
        batches.memory() / (2L * Double.BYTES * (survey.dimension() + survey.classes()));
    int components = (int) Math.max(FEWEST_REDUCED, Math.min(MOST_REDUCED, affordable));
    if (shrinkage == 0) {
      components = Math.min(components, textbookComponents(survey.count(), survey.classes()));
    }
    Subspace reduced = Pca.withComponents(components).fit(batches, survey, ROUGH_TOLERANCE);
    if (survey.classes() == 1) {
      return reduced.truncated(limit);
    }
    Subspace found =
        solve(Passes.sumsOfWeights(batches, reduced), j -> shrinkage * reduced.totalVariance());
    return reduced.then(
        needsPcaFirst(survey.count(), survey.classes(), survey.dimension())
            ? found.withUnitAxes()
            : found);
  }

  @Override
  public Matrix coordinates(Samples samples, int[] labels, int[] training) {
    Sums.requireLabels(labels, samples.count());
    int[] known = IntStream.of(training).map(i -> labels[i]).toArray();
    Labels classes = Labels.sorted(known);
    if (classes.names().size() <= 1) {
      return Pca.withComponents(limit).coordinates(samples, labels, training);
    }
    if (needsPcaFirst(training.length, classes.names().size(), samples.dimension())) {
      Samples reduced =
          Samples.of(
              pcaFirst(training.length, classes.names().size())
                  .coordinates(samples, labels, training));
      return fitTextbook(reduced.select(training), known).project(reduced);
    }
    if (!Fold.suits(samples, training.length)) {
      return fit(samples.select(training), known).project(samples);
    }
    Fold fold = new Fold(samples, training);
    Discriminants.Dual dual = Discriminants.ofGram(fold.gram(), classes, shrinkage, limit);
    return fold.coordinates(dual.discriminants().axes(), dual.weights());
  }

  /** The within-class scatter has rank N - C at most, and without a ridge it must be full. */
  private boolean needsPcaFirst(long samples, int classes, int dimension) {
    return shrinkage == 0 && samples - classes < dimension;
  }

  private static Pca pcaFirst(long samples, int classes) {
    return Pca.withComponents(textbookComponents(samples, classes));
  }

  /** Fewer than C - 1 components could not keep the classes apart. */
  private static int textbookComponents(long samples, int classes) {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(samples - classes, Math.max(1, classes - 1)));
  }

  /** So few samples underrate the scatter within classes, so the axes are not scaled by it. */
  private Subspace fitTextbook(Samples components, int[] labels) {
    return solve(new Sums().add(components, labels), j -> 0).withUnitAxes();
  }

  private Subspace fitThroughGram(Samples samples, Labels classes) {
    Centered centered = samples.centered();
    Symmetric gram = samples.gram().centered().matrix();
    Discriminants found = Discriminants.ofGram(gram, classes, shrinkage, limit).discriminants();
    return subspace(
        centered.center(),
        centered.combine(found.axes().toFloats()),
        found,
        gram.trace() / samples.count());
  }

  private Subspace solve(Sums sums, IntToDoubleFunction ridge) {
    Scatter scatter = sums.scatter();
    double[] mean = scatter.mean();
    return solve(
        mean, scatter.matrix(), sums.classes().weightedMeans(mean), scatter.count(), ridge);
  }

  private Subspace solve(
      double[] mean,
      Symmetric total,
      DoubleMatrix classMeans,
      long count,
      IntToDoubleFunction ridge) {
    Discriminants found = Discriminants.ofScatter(total, classMeans, count, ridge, limit);
    return subspace(mean, found.axes().toFloats(), found, total.trace() / count);
  }

  private static Subspace subspace(
      double[] mean, Matrix axes, Discriminants found, double totalVariance) {
    return new Subspace(
        mean, axes.withFixedSigns(), false, found.ratios(), found.weightVariances(), totalVariance);
  }
}
