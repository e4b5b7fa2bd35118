package dev.facespace.subspace;

import dev.facespace.linalg.Centered;
import dev.facespace.linalg.DoubleMatrix;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.linalg.Scatter;
import dev.facespace.linalg.Symmetric;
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

  private static final double LARGEST_SHRINKAGE = 1e6;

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
    if (!(shrinkage >= 0 && shrinkage <= LARGEST_SHRINKAGE)) {
      throw new IllegalArgumentException(
          "shrinkage is " + shrinkage + "; it must be from 0 to 1000000.");
    }
    return new Lda(shrinkage, Integer.MAX_VALUE);
  }

  /** Keeps no more than this many of the best axes. */
  public Lda limitedTo(int components) {
    if (components < 1) {
      throw new IllegalArgumentException("components is " + components + "; it must be 1 or more.");
    }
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
    Classes.requireLabels(labels, samples.count());
    Classes classes = new Classes(labels);
    if (classes.count() <= 1) {
      return Pca.withComponents(limit).fit(samples);
    }
    if (needsPcaFirst(classes, samples)) {
      Subspace reduced = pcaFirst(classes).fit(samples);
      return reduced.then(fitThroughScatter(Samples.of(reduced.project(samples)), labels));
    }
    return samples.count() <= samples.dimension()
        ? fitThroughGram(samples, classes)
        : fitThroughScatter(samples, labels);
  }

  @Override
  public Matrix coordinates(Samples samples, int[] labels, int[] training) {
    Classes.requireLabels(labels, samples.count());
    int[] known = IntStream.of(training).map(i -> labels[i]).toArray();
    Classes classes = new Classes(known);
    if (classes.count() <= 1) {
      return Pca.withComponents(limit).coordinates(samples, labels, training);
    }
    if (needsPcaFirst(classes, samples)) {
      Samples reduced = Samples.of(pcaFirst(classes).coordinates(samples, labels, training));
      return fitThroughScatter(reduced.select(training), known).project(reduced);
    }
    if (!Fold.suits(samples, training.length)) {
      return fit(samples.select(training), known).project(samples);
    }
    Fold fold = new Fold(samples, training);
    Discriminants.Dual dual = Discriminants.ofGram(fold.gram(), classes, shrinkage, limit);
    return fold.coordinates(dual.discriminants().axes(), dual.weights());
  }

  /** The within-class scatter has rank N - C at most, and without a ridge it must be full. */
  private boolean needsPcaFirst(Classes classes, Samples samples) {
    return shrinkage == 0 && classes.samples() - classes.count() < samples.dimension();
  }

  /** Fewer than C - 1 components could not keep the classes apart. */
  private static Pca pcaFirst(Classes classes) {
    return Pca.withComponents(Math.max(classes.samples() - classes.count(), classes.count() - 1));
  }

  Subspace fitThroughGram(Samples samples, Classes classes) {
    Centered centered = samples.centered();
    Symmetric gram = samples.gram().centered().matrix();
    Discriminants found = Discriminants.ofGram(gram, classes, shrinkage, limit).discriminants();
    return subspace(
        centered.center(),
        centered.combine(found.axes().toFloats()),
        found,
        gram.trace() / samples.count());
  }

  Subspace fitThroughScatter(Samples samples, int[] labels) {
    ClassSums sums = new ClassSums();
    sums.add(samples, labels);
    return fit(Scatter.of(samples), sums);
  }

  private Subspace fit(Scatter scatter, ClassSums classes) {
    Symmetric total = scatter.matrix();
    DoubleMatrix means = classes.weightedMeans(scatter.mean());
    Discriminants found = Discriminants.ofScatter(total, means, scatter.count(), shrinkage, limit);
    return subspace(
        scatter.mean(), found.axes().toFloats(), found, total.trace() / scatter.count());
  }

  private static Subspace subspace(
      double[] mean, Matrix axes, Discriminants found, double totalVariance) {
    return new Subspace(
        mean, axes.withFixedSigns(), false, found.ratios(), found.weightVariances(), totalVariance);
  }
}
