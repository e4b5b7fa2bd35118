package dev.facespace.subspace;

import dev.facespace.linalg.Centered;
import dev.facespace.linalg.DoubleMatrix;
import dev.facespace.linalg.Eigenpairs;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import dev.facespace.linalg.Scatter;
import dev.facespace.linalg.Symmetric;
import dev.facespace.linalg.Wanted;
import java.util.Arrays;

/**
 * Principal component analysis: the orthogonal axes along which samples vary most. On pictures of
 * faces they are the eigenfaces of Turk and Pentland (1991). Variances divide by N. Data that spans
 * fewer axes than were asked for gives those that exist. Immutable and thread-safe.
 */
public final class Pca implements Reducer {
  /** An axis with less of the variance than this cannot be built from floats in the samples. */
  private static final double FAINTEST = 1e-10;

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
    if (components < 1) {
      throw new IllegalArgumentException("components is " + components + "; it must be 1 or more.");
    }
    return new Pca(components, 1, 0, false);
  }

  /** Finds the fewest leading components that hold this share of the variance. */
  public static Pca keepingVariance(double share) {
    if (!(share > 0 && share <= 1)) {
      throw new IllegalArgumentException(
          "variance is " + share + "; it must be above 0 and at most 1.");
    }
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
    if (count < 0) {
      throw new IllegalArgumentException("drop-first is " + count + "; it must be 0 or more.");
    }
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

  public Subspace fit(Samples samples) {
    return samples.count() <= samples.dimension()
        ? fitThroughGram(samples)
        : fit(Scatter.of(samples));
  }

  /** The axes are the eigenvectors of the scatter matrix AᵀA. */
  Subspace fit(Scatter scatter) {
    Symmetric matrix = scatter.matrix();
    Eigenpairs leading = matrix.leadingEigenpairs(wanted(matrix.trace())).withoutFirst(dropped);
    return subspace(
        scatter.mean(), leading.vectors().toFloats(), leading, matrix.trace(), scatter.count());
  }

  /** If A Aᵀ v = λ v, then Aᵀv / √λ is a unit eigenvector of AᵀA with the same eigenvalue. */
  Subspace fitThroughGram(Samples samples) {
    Centered centered = samples.centered();
    Symmetric gram = samples.gram().centered().matrix();
    Eigenpairs leading = leadingOfGram(gram);
    DoubleMatrix coefficients =
        leading.vectors().withRowsScaled(i -> 1 / Math.sqrt(leading.value(i)));
    Matrix axes = centered.combine(coefficients.toFloats());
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

  private Wanted wanted(double trace) {
    return share == 1 ? Wanted.atMost(components) : new Wanted(components, share * trace);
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
