package dev.facespace.subspace;

import dev.facespace.internal.Require;
import dev.facespace.internal.linalg.Centered;
import dev.facespace.internal.linalg.Cutoff;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Eigenpairs;
import dev.facespace.internal.linalg.Krylov;
import dev.facespace.internal.linalg.Scatter;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.util.Arrays;
import java.util.Optional;

/**
 * Principal component analysis: the orthogonal axes along which samples vary most. On pictures of
 * faces they are the eigenfaces of Turk and Pentland (1991). Variances divide by N. Data that spans
 * fewer axes than were asked for gives those that exist. Immutable and thread-safe.
 */
public final class Pca implements Reducer {
  /** Rounding visibly tilts an axis with less of the variance than this towards the strong ones. */
  private static final double FAINT = 1e-6;

  /** An axis with less of the variance than this cannot be built from floats in the samples. */
  private static final double FAINTEST = 1e-10;

  /** Past this size, a few components are found sooner without forming a Gram or scatter matrix. */
  private static final int ITERATED_SIZE = 6000;

  /** For a fit in passes, where they keep eigenvalues within 0.1% in few passes. */
  private static final int WIDEST_BLOCK = 512;

  private static final double STREAMED_TOLERANCE = 1e-2;

  private final int components;
  private final double share;
  private final int dropped;
  private final boolean whitened;

  private Pca(int components, double share, int dropped, boolean whitened) {
    this.components = components;
    this.share = share;
    this.dropped = dropped;
    this.whitened = whitened;
  }

  /** Finds this many leading components. */
  public static Pca withComponents(int components) {
    Require.atLeast("components", components, 1);
    return new Pca(components, 1, 0, false);
  }

  /** Finds the fewest leading components that hold this share of the variance. */
  public static Pca keepingVariance(double share) {
    Require.share("variance", share);
    return new Pca(Integer.MAX_VALUE, share, 0, false);
  }

  /** Scales the axes so that the training weights have a variance of 1 on each. */
  public Pca whitened() {
    return new Pca(components, share, dropped, true);
  }

  /**
   * Leaves out the first of the components found, which in faces mostly follow the light: 40
   * components less the first 3 are 37.
   */
  public Pca droppingFirst(int count) {
    Require.atLeast("drop-first", count, 0);
    return new Pca(components, share, count, whitened);
  }

  public Subspace fit(float[][] samples) {
    return fit(Samples.of(samples));
  }

  public Subspace fit(double[][] samples) {
    return fit(Samples.of(samples));
  }

  /** Ignores the labels. */
  @Override
  public Subspace fit(Samples samples, int[] labels) {
    return fit(samples);
  }

  /** Takes the cheapest route for the data's shape. All routes give the same subspace. */
  public Subspace fit(Samples samples) {
    int smaller = Math.min(samples.count(), samples.dimension());
    boolean fewOfMany =
        share == 1 && smaller > Math.max(ITERATED_SIZE, 40L * components) && !samples.hasGram();
    if (fewOfMany || smaller > Fold.LARGEST_MATRIX) {
      return fitByIteration(samples);
    }
    return samples.count() <= samples.dimension()
        ? fitThroughGram(samples)
        : fit(Scatter.of(samples));
  }

  @Override
  public Subspace fit(Sums sums) {
    return fit(sums.scatter());
  }

  @Override
  public Subspace fit(Batches batches) {
    return fit(batches, FirstPass.of(batches, false), STREAMED_TOLERANCE);
  }

  /** Without sums, each pass multiplies a wide block of directions by the scatter matrix. */
  Subspace fit(Batches batches, FirstPass survey, double tolerance) {
    Optional<Sums> sums = survey.sums();
    if (sums.isPresent()) {
      return fit(sums.get());
    }
    long affordable = Math.max(32, batches.memory() / (3L * Double.BYTES * survey.dimension()));
    int width = (int) Math.min(Math.min(affordable, WIDEST_BLOCK), 2L * components + 32);
    Krylov krylov =
        new Krylov(
            survey.dimension(),
            rows -> Passes.timesScatter(batches, survey.mean(), rows),
            Centered.SINGLE_ROUNDING * survey.trace());
    Eigenpairs leading = krylov.leading(wanted(survey.trace()), width, tolerance);
    return fromScatter(survey.mean(), leading, survey.trace(), survey.count());
  }

  Subspace fitByIteration(Samples samples) {
    Centered centered = samples.centered();
    double trace = centered.sumOfSquares();
    return fromScatter(
        centered.center(),
        centered.leadingEigenpairs(wanted(trace), trace),
        trace,
        samples.count());
  }

  Subspace fit(Scatter scatter) {
    Symmetric matrix = scatter.matrix();
    return fromScatter(
        scatter.mean(),
        matrix.leadingEigenpairs(wanted(matrix.trace())),
        matrix.trace(),
        scatter.count());
  }

  /** The axes are the eigenvectors of the scatter matrix AᵀA. */
  private Subspace fromScatter(double[] mean, Eigenpairs leading, double trace, long count) {
    Eigenpairs kept = leading.withoutFirst(dropped);
    return subspace(mean, kept.vectors().toFloats(), kept, trace, count);
  }

  /** If A Aᵀ v = λ v, then Aᵀv / √λ is a unit eigenvector of AᵀA with the same eigenvalue. */
  Subspace fitThroughGram(Samples samples) {
    Centered centered = samples.centered();
    Symmetric gram = samples.gram().centered().matrix();
    Eigenpairs leading = leadingOfGram(gram);
    DoubleMatrix coefficients =
        leading.vectors().withRowsScaled(i -> 1 / Math.sqrt(leading.value(i)));
    Matrix axes = centered.combine(coefficients.toFloats());
    if (leading.count() > 0 && leading.value(leading.count() - 1) < FAINT * gram.trace()) {
      axes = DoubleMatrix.of(axes).orthonormalized().toFloats();
    }
    return subspace(centered.center(), axes, leading, gram.trace(), samples.count());
  }

  @Override
  public Matrix coordinates(Samples samples, int[] labels, int[] training) {
    if (!Fold.suits(samples, training.length)) {
      return fit(samples.select(training)).project(samples);
    }
    Fold fold = new Fold(samples, training);
    Eigenpairs leading = leadingOfGram(fold.gram());
    DoubleMatrix weights =
        leading
            .vectors()
            .withRowsScaled(i -> Math.sqrt(whitened ? training.length : leading.value(i)));
    return fold.coordinates(weights.withRowsScaled(i -> 1 / leading.value(i)), weights);
  }

  private Eigenpairs leadingOfGram(Symmetric gram) {
    return gram.leadingEigenpairs(wanted(gram.trace()))
        .above(FAINTEST * gram.trace())
        .withoutFirst(dropped);
  }

  private Cutoff wanted(double trace) {
    return share == 1 ? Cutoff.atMost(components) : new Cutoff(components, share * trace);
  }

  private Subspace subspace(
      double[] mean, Matrix axes, Eigenpairs scatter, double trace, long count) {
    double[] variances = Arrays.stream(scatter.values()).map(value -> value / count).toArray();
    Matrix basis = axes.withFixedSigns();
    if (!whitened) {
      return new Subspace(mean, basis, true, variances, variances, trace / count);
    }
    double[] ones = Arrays.stream(variances).map(variance -> 1).toArray();
    return new Subspace(
        mean,
        basis.withRowsScaled(i -> 1 / Math.sqrt(variances[i])),
        false,
        variances,
        ones,
        trace / count);
  }
}
