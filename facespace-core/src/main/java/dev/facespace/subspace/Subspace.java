package dev.facespace.subspace;

import dev.facespace.internal.Internal;
import dev.facespace.internal.Require;
import dev.facespace.internal.linalg.Centered;
import dev.facespace.internal.linalg.DoubleMatrix;
import dev.facespace.internal.linalg.Symmetric;
import dev.facespace.linalg.Matrix;
import dev.facespace.linalg.Samples;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A mean and some axes through it: the result of a fit. A sample's weights are the inner products
 * of its difference from the mean with the axes. There may be no axes at all, as when every
 * training sample was the same. Immutable and thread-safe.
 */
public final class Subspace implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final int HEADER_BYTES = 3 * Integer.BYTES + Double.BYTES;

  /** Below this share of a squared length, a residual found by subtraction has too few digits. */
  private static final double CANCELLATION = 1e-2;

  private static final int BATCH = 256;

  private final double[] mean;
  private final Matrix basis;
  private final boolean orthonormal;
  private final double[] eigenvalues;
  private final double[] weightVariances;
  private final double totalVariance;
  private transient volatile @Nullable Matrix dualBasis;

  Subspace(
      double[] mean,
      Matrix basis,
      boolean orthonormal,
      double[] eigenvalues,
      double[] weightVariances,
      double totalVariance) {
    this.mean = mean;
    this.basis = basis;
    this.orthonormal = orthonormal;
    this.eigenvalues = eigenvalues;
    this.weightVariances = weightVariances;
    this.totalVariance = totalVariance;
  }

  /**
   * Axes that were fitted elsewhere, with their signs kept. The total variance is that of the
   * weights.
   */
  @Internal
  public static Subspace of(
      double[] mean, Matrix basis, double[] eigenvalues, double[] weightVariances) {
    return new Subspace(
        mean, basis, false, eigenvalues, weightVariances, Arrays.stream(weightVariances).sum());
  }

  /** The mean of the training samples. */
  public float[] mean() {
    return DoubleMatrix.of(1, mean.length, (i, j) -> mean[j]).toFloats().row(0);
  }

  /** The axes, one a row. Each one's largest entry is positive. */
  public Matrix basis() {
    return basis;
  }

  /**
   * One for each axis, largest first. For PCA it is the variance along the axis, and for LDA the
   * ratio of the scatter between classes to the regularised scatter within them.
   */
  public double[] eigenvalues() {
    return eigenvalues.clone();
  }

  /** The variance of the training samples' weights on each axis. */
  public double[] weightVariances() {
    return weightVariances.clone();
  }

  /** The training samples' mean squared distance from their mean. */
  public double totalVariance() {
    return totalVariance;
  }

  public int components() {
    return basis.rows();
  }

  /** The number of values in a sample. */
  public int dimension() {
    return mean.length;
  }

  /** One sample's weights. */
  public float[] project(float[] sample) {
    return project(Samples.of(new float[][] {sample})).row(0);
  }

  /** One sample's weights. The mean is subtracted in double precision. */
  public float[] project(double[] sample) {
    return project(Samples.of(new double[][] {sample})).row(0);
  }

  /** The samples' weights, one sample a row. */
  public Matrix project(Samples samples) {
    return samples.about(mean).project(basis);
  }

  /** The point of the subspace that has these weights. */
  public float[] reconstruct(float[] weights) {
    float[] point = Matrix.of(1, weights.length, weights).times(dualBasis()).row(0);
    for (int j = 0; j < point.length; j++) {
      point[j] = (float) (point[j] + mean[j]);
    }
    return point;
  }

  /** A sample's distance from the subspace: for eigenfaces, its distance from face space. */
  public double residual(float[] sample) {
    return residuals(Samples.of(new float[][] {sample}))[0];
  }

  /** A sample's distance from the subspace. The mean is subtracted in double precision. */
  public double residual(double[] sample) {
    return residuals(Samples.of(new double[][] {sample}))[0];
  }

  /** Each sample's distance from the subspace. */
  public double[] residuals(Samples samples) {
    return residuals(samples, project(samples));
  }

  /** Each sample's distance from the subspace, given the result of {@code project(samples)}. */
  public double[] residuals(Samples samples, Matrix weights) {
    Centered centered = samples.about(mean);
    double[] lengths = centered.squaredLengths();
    double[] squares = new double[lengths.length];
    Arrays.setAll(squares, i -> orthonormal ? lengths[i] - weights.squaredLength(i) : 0);
    int[] unsure =
        IntStream.range(0, squares.length)
            .filter(i -> squares[i] < CANCELLATION * lengths[i])
            .toArray();
    for (int from = 0; from < unsure.length; from += BATCH) {
      int[] rows = Arrays.copyOfRange(unsure, from, Math.min(unsure.length, from + BATCH));
      Matrix nearest = weights.selectRows(rows).times(dualBasis());
      for (int i = 0; i < rows.length; i++) {
        squares[rows[i]] = squaredDistance(centered.row(rows[i]), nearest.row(i));
      }
    }
    return Arrays.stream(squares).map(Math::sqrt).toArray();
  }

  private static double squaredDistance(double[] a, float[] b) {
    double sum = 0;
    for (int j = 0; j < a.length; j++) {
      sum += (a[j] - b[j]) * (a[j] - b[j]);
    }
    return sum;
  }

  /** The rows that weights multiply to give a point of the subspace: (B Bᵀ)⁻¹ B. */
  private Matrix dualBasis() {
    Matrix dual = orthonormal ? basis : dualBasis;
    if (dual == null) {
      DoubleMatrix axes = DoubleMatrix.of(basis);
      Symmetric overlaps = Symmetric.of(axes.timesTransposed(axes));
      DoubleMatrix identity = DoubleMatrix.of(components(), components(), (i, j) -> i == j ? 1 : 0);
      dual =
          overlaps
              .plusDiagonal(i -> 1e-12 * overlaps.diagonal(i) + Double.MIN_NORMAL)
              .solve(identity, 0)
              .times(axes)
              .toFloats();
      dualBasis = dual;
    }
    return dual;
  }

  /** The subspace of the first axes, or this one if it has no more than that. */
  public Subspace truncated(int components) {
    Require.atLeast("components", components, 0);
    return components >= components()
        ? this
        : new Subspace(
            mean,
            basis.rows(0, components),
            orthonormal,
            Arrays.copyOf(eigenvalues, components),
            Arrays.copyOf(weightVariances, components),
            totalVariance);
  }

  /** The same axes, each with a length of 1. */
  Subspace withUnitAxes() {
    double[] variances = new double[components()];
    Arrays.setAll(variances, i -> weightVariances[i] / basis.squaredLength(i));
    return new Subspace(
        mean, basis.withUnitRows(), orthonormal, eigenvalues, variances, totalVariance);
  }

  /** This subspace followed by one that was fitted to its weights, folded into one matrix. */
  Subspace then(Subspace next) {
    Matrix folded = next.basis.times(basis).withFixedSigns();
    return new Subspace(
        mean,
        folded,
        orthonormal && next.orthonormal,
        next.eigenvalues,
        next.weightVariances,
        totalVariance);
  }

  /**
   * The stored form, all little-endian: the dimension D, the number of axes K, and 1 if they are
   * orthonormal or else 0, as 32-bit integers; the total variance, D values of the mean, K
   * eigenvalues and K weight variances, as doubles; then the K axes, as floats.
   */
  public byte[] toBytes() {
    byte[] axes = basis.toBytes();
    int doubles = dimension() + 2 * components();
    ByteBuffer bytes = ByteBuffer.allocate(HEADER_BYTES + doubles * Double.BYTES + axes.length);
    bytes.order(ByteOrder.LITTLE_ENDIAN);
    bytes
        .putInt(dimension())
        .putInt(components())
        .putInt(orthonormal ? 1 : 0)
        .putDouble(totalVariance);
    bytes.asDoubleBuffer().put(mean).put(eigenvalues).put(weightVariances);
    return bytes.put(bytes.capacity() - axes.length, axes).array();
  }

  /**
   * Reads what {@link #toBytes} wrote, and moves the buffer's position past it.
   *
   * @throws IllegalArgumentException if the bytes are cut short or are not a subspace
   */
  public static Subspace fromBytes(ByteBuffer stored) {
    ByteBuffer bytes = stored.slice().order(ByteOrder.LITTLE_ENDIAN);
    requireIntact(bytes.remaining() >= HEADER_BYTES);
    int dimension = bytes.getInt();
    int components = bytes.getInt();
    boolean orthonormal = bytes.getInt() == 1;
    double totalVariance = readDoubles(bytes, 1)[0];
    double[] mean = readDoubles(bytes, dimension);
    double[] eigenvalues = readDoubles(bytes, components);
    double[] weightVariances = readDoubles(bytes, components);
    Matrix basis = Matrix.fromBytes(components, dimension, bytes);
    requireIntact(basis.isFinite());
    stored.position(stored.position() + bytes.position());
    return new Subspace(mean, basis, orthonormal, eigenvalues, weightVariances, totalVariance);
  }

  private static double[] readDoubles(ByteBuffer bytes, int count) {
    requireIntact(count >= 0 && count <= bytes.remaining() / Double.BYTES);
    double[] values = new double[count];
    bytes.asDoubleBuffer().get(values);
    bytes.position(bytes.position() + count * Double.BYTES);
    for (double value : values) {
      requireIntact(Double.isFinite(value));
    }
    return values;
  }

  private static void requireIntact(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException("The stored subspace is damaged or cut short.");
    }
  }
}
