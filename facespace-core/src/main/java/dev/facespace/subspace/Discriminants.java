package dev.facespace.subspace;

import dev.facespace.internal.linalg.Cutoff;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Eigenpairs;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.internal.names.Labels;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The solutions of Fisher's problem, S_B w = λ (S_W + R) w, where R is the ridge.
 *
 * <p>The total scatter is T = S_W + S_B, so these are the solutions of S_B w = μ (T + R) w with μ =
 * λ / (1 + λ), which has an answer even where S_W is singular. Write S_B = BᵀB, where a row of B is
 * a class's centred mean times the root of its size, and solve X (T + R) = B. Then μ and v are the
 * eigenpairs of the small matrix X Bᵀ, and w = Xᵀv.
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
record Discriminants(Eigenpairs shares, DoubleMatrix axes, double[] weightVariances) {
  /** The least ridge, as a share of the scatter. It stands in for a pseudo-inverse. */
  private static final double LEAST_RIDGE = 1e-10;

  /** Class means that differ by less than this share of the best axis's μ count as equal. */
  private static final double FAINTEST = 1e-5;

  /** Keeps an axis with no scatter within classes from drowning the others. */
  private static final double LEAST_WITHIN = 1e-4;

  /** Discriminants as combinations of the training samples, with those samples' weights. */
  record Dual(Discriminants discriminants, DoubleMatrix weights) {}

  /** Solves in the samples' own space, given T, B and the diagonal of R. */
  static Discriminants ofScatter(
      Symmetric total, DoubleMatrix classMeans, long count, IntToDoubleFunction ridges, int limit) {
    int dimension = total.size();
    double trace = total.trace();
    double[] ridge = new double[dimension];
    for (int j = 0; j < dimension; j++) {
      double own = total.diagonal(j);
      // A constant column says nothing, and a heavy ridge keeps it off every axis.
      ridge[j] = own > 0 ? Math.max(ridges.applyAsDouble(j), LEAST_RIDGE * own) : trace + 1;
    }
    DoubleMatrix b = classMeans.rows() > dimension ? compressed(classMeans, total) : classMeans;
    DoubleMatrix x =
        total.plusDiagonal(j -> ridge[j]).solve(b, Arrays.stream(ridge).min().orElse(0));
    Eigenpairs shares =
        leading(Symmetric.of(x.timesTransposed(b)), Math.min(limit, classMeans.rows() - 1), 1e-12);
    DoubleMatrix axes =
        shares.vectors().withRowsScaled(i -> scale(shares.value(i), count)).times(x);
    double[] variances = new double[shares.count()];
    for (int i = 0; i < variances.length; i++) {
      double scatter = shares.value(i) * Math.pow(scale(shares.value(i), count), 2);
      double between = scatter * shares.value(i);
      for (int j = 0; j < dimension; j++) {
        scatter -= ridge[j] * axes.get(i, j) * axes.get(i, j);
      }
      variances[i] = Math.max(scatter, between) / count;
    }
    return new Discriminants(shares, axes, variances);
  }

  /** With more classes than columns, as few rows as columns give the same BᵀB. */
  private static DoubleMatrix compressed(DoubleMatrix b, Symmetric total) {
    double[] spread =
        IntStream.range(0, total.size()).mapToDouble(j -> Math.sqrt(total.diagonal(j))).toArray();
    DoubleMatrix between = b.transposedTimes(b);
    Eigenpairs pairs =
        Symmetric.of(
                spread.length,
                (i, j) ->
                    spread[i] * spread[j] > 0 ? between.get(i, j) / (spread[i] * spread[j]) : 0)
            .leadingEigenpairs(Cutoff.ALL);
    DoubleMatrix rows = pairs.vectors().withRowsScaled(i -> Math.sqrt(pairs.value(i)));
    return DoubleMatrix.of(rows.rows(), spread.length, (i, j) -> rows.get(i, j) * spread[j]);
  }

  /**
   * Solves among the samples, given K = A Aᵀ. Here B = Y A, where a row of Y is 1 / √size at a
   * class's samples, so X = Z A with Z (K + r I) = Y, and X Bᵀ = I - r Z Yᵀ. An axis is Aᵀα with α
   * = Zᵀv, and the training weights are K α = Yᵀv - r α.
   */
  static Dual ofGram(Symmetric gram, Labels classes, double shrinkage, int limit) {
    int count = classes.size();
    int[] sizes = classes.counts();
    double least = Math.max(LEAST_RIDGE * gram.trace(), 100 * gram.noise());
    double ridge = Math.max(shrinkage * gram.trace() / count, least) + Double.MIN_NORMAL;
    double[] indicator =
        IntStream.range(0, count)
            .mapToDouble(i -> 1 / Math.sqrt(sizes[classes.numberOf(i)]))
            .toArray();
    DoubleMatrix y =
        DoubleMatrix.of(sizes.length, count, (c, i) -> classes.numberOf(i) == c ? indicator[i] : 0);
    DoubleMatrix z = gram.plusDiagonal(i -> ridge).solve(y, ridge);
    DoubleMatrix small =
        DoubleMatrix.byRows(
            sizes.length,
            sizes.length,
            (c, row) -> {
              row[c] = 1;
              for (int i = 0; i < count; i++) {
                row[classes.numberOf(i)] -= ridge * z.get(c, i) * indicator[i];
              }
            });
    int most = gram.trace() > gram.noise() ? Math.min(limit, sizes.length - 1) : 0;
    Eigenpairs shares = leading(Symmetric.of(small), most, Math.max(1e-12, gram.noise() / ridge));
    DoubleMatrix v = shares.vectors().withRowsScaled(i -> scale(shares.value(i), count));
    DoubleMatrix alpha = v.times(z);
    DoubleMatrix weights =
        DoubleMatrix.of(
            v.rows(),
            count,
            (k, i) -> v.get(k, classes.numberOf(i)) * indicator[i] - ridge * alpha.get(k, i));
    double[] variances = new double[v.rows()];
    for (int k = 0; k < variances.length; k++) {
      for (double weight : weights.row(k)) {
        variances[k] += weight * weight / count;
      }
    }
    return new Dual(new Discriminants(shares, alpha, variances), weights);
  }

  private static Eigenpairs leading(Symmetric small, int limit, double noise) {
    Eigenpairs pairs = small.clusteredEigenpairs(Cutoff.atMost(limit));
    return pairs.count() == 0 ? pairs : pairs.above(Math.max(noise, FAINTEST * pairs.value(0)));
  }

  /** Xᵀv has wᵀ(S_W + R) w = μ (1 - μ). This factor makes it N: a variance of 1 within classes. */
  private static double scale(double share, long count) {
    return Math.sqrt(count / (share * Math.max(1 - share, LEAST_WITHIN)));
  }

  /** Each axis's λ. */
  double[] ratios() {
    return Arrays.stream(shares.values())
        .map(share -> share / Math.max(1 - share, LEAST_RIDGE))
        .toArray();
  }
}
