package dev.facespace.internal.linalg;

import dev.facespace.FacespaceException;
import dev.facespace.internal.linalg.Blas.Transpose;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;

/**
 * The leading eigenpairs of a symmetric matrix S that is known only by its products, by block
 * Lanczos iteration with full reorthogonalisation (Golub and Underwood, 1977).
 *
 * <p>The basis V grows by one block of rows for each product. The eigenpairs of the small matrix V
 * S Vᵀ approach those of S, and iteration stops when every wanted pair (θ, u) has |S u - θ u| below
 * the tolerance times θ. The error of θ is then about the square of the tolerance. The starting
 * block is random with a fixed seed.
 */
public final class Krylov {

  /** The size of a piece of work, tuned for speed: {@code facespace-bench/run LargeFit}. */
  private static final int STRIP = 1024;

  /** Directions with less than this share of a block's squared length are lost in rounding. */
  private static final double DEPENDENT = 1e-13;

  /** Whoever asks for more pairs than this may only mean all that exist. */
  private static final int LIKELY_MOST = 1000;

  private final int size;
  private final UnaryOperator<DoubleMatrix> times;
  private final double noise;

  /**
   * A search in one matrix.
   *
   * @param times multiplies rows by S
   * @param noise the size up to which an eigenvalue cannot be told from zero
   */
  public Krylov(int size, UnaryOperator<DoubleMatrix> times, double noise) {
    this.size = size;
    this.times = times;
    this.noise = noise;
  }

  /**
   * Finds the wanted pairs.
   *
   * @param width the rows in each product: wide blocks need fewer products and more arithmetic
   */
  public Eigenpairs leading(Cutoff wanted, int width, double tolerance) {
    int capacity = Math.min(size, (Integer.MAX_VALUE >> 3) / (size + 32));
    return leading(wanted, Math.min(width, size), tolerance, capacity)
        .orElseThrow(
            () ->
                new FacespaceException(
                    "Too many components are needed of samples with %d values. Ask for fewer components, or a smaller share of the variance."
                        .formatted(size)));
  }

  /** Gives up if a basis of {@code capacity} rows is not enough. */
  Optional<Eigenpairs> leading(Cutoff wanted, int width, double tolerance, int capacity) {
    if (width > capacity) {
      return Optional.empty();
    }
    Optional<Eigenpairs> found;
    try (Workspace workspace = new Workspace()) {
      found = new Iteration(workspace, width, capacity).run(wanted, tolerance);
    }
    // A block finds no more copies of a repeated eigenvalue than it has rows.
    return found.isPresent() && repeats(found.get(), width, tolerance)
        ? leading(wanted, Math.min(size, 2 * width), tolerance, capacity)
        : found;
  }

  private static boolean repeats(Eigenpairs pairs, int width, double tolerance) {
    for (int i = 0; i + width < pairs.count(); i++) {
      if (pairs.value(i + width - 1) > (1 - Math.min(tolerance, 1e-2)) * pairs.value(i)) {
        return true;
      }
    }
    return false;
  }

  private final class Iteration {
    private final SplittableRandom random = new SplittableRandom(1);
    private final int width;
    private final Block basis;
    private final Block images;
    private final Block overlaps;

    /** The lower triangle of V S Vᵀ, with a row for each row of the basis in use. */
    private final List<double[]> projected = new ArrayList<>();

    Iteration(Workspace workspace, int width, int capacity) {
      this.width = width;
      basis = workspace.block(Element.DOUBLE, capacity, size);
      images = workspace.block(Element.DOUBLE, width, size);
      overlaps = workspace.block(Element.DOUBLE, width, capacity);
    }

    Optional<Eigenpairs> run(Cutoff wanted, double tolerance) {
      int nextCheck = wanted.isCount() ? likelyEnough(wanted.count()) : 4 * Math.min(width, 64);
      Block newest = basis.rows(0, width);
      randomize(newest);
      orthonormalize(newest);
      while (true) {
        Block remainder = extend(newest);
        int used = projected.size();
        boolean last = used == size || Math.min(size, used + width) > basis.rows();
        if (used >= nextCheck || last) {
          Eigenpairs ritz =
              Symmetric.of(used, (i, j) -> projected.get(i)[j])
                  .denseEigenpairs(wanted)
                  .above(noise);
          boolean enough = wanted.isMetBy(ritz) || ritz.count() <= used - width;
          if (used == size || (enough && hasConverged(ritz, remainder, tolerance))) {
            return Optional.of(new Eigenpairs(ritz.values(), combine(ritz.vectors())));
          }
          if (last) {
            return Optional.empty();
          }
          nextCheck = Math.max(used + used / 8, Math.min(2 * used, likelyEnough(ritz.count())));
        }
        newest = basis.rows(used, Math.min(size, used + width));
        DoubleMatrix.copyOf(remainder.rows(0, newest.rows())).copyTo(newest);
        normalize(newest, 0);
        orthonormalize(newest);
      }
    }

    /** A check costs an eigendecomposition, so the first waits until it is likely to pass. */
    private int likelyEnough(int count) {
      return width < count ? 2 * Math.min(count, LIKELY_MOST) + 4 * width : 3 * width;
    }

    /** Takes the newest rows into use. Returns the part of their images outside the basis. */
    private Block extend(Block newest) {
      Block remainder = images.rows(0, newest.rows());
      times.apply(DoubleMatrix.copyOf(newest)).copyTo(remainder);
      int first = projected.size();
      for (int i = 0; i < newest.rows(); i++) {
        projected.add(new double[first + newest.rows()]);
      }
      Block coefficients = removeBasis(remainder);
      for (int i = 0; i < newest.rows(); i++) {
        coefficients.get(i, projected.get(first + i), 0);
      }
      return remainder;
    }

    /** Subtracts the rows' projections on the basis, and returns their coefficients. */
    private Block removeBasis(Block rows) {
      Block used = basis.rows(0, projected.size());
      Block coefficients = overlaps.rows(0, rows.rows()).columns(0, used.rows());
      Strips.forEach(
          used.rows(),
          used.rows() / 2 + 1,
          (from, to) ->
              Blas.multiply(
                  Transpose.A_BT, 1, rows, used.rows(from, to), 0, coefficients.columns(from, to)));
      Strips.forEach(
          size,
          STRIP,
          (from, to) ->
              Blas.multiply(
                  Transpose.A_B,
                  -1,
                  coefficients,
                  used.columns(from, to),
                  1,
                  rows.columns(from, to)));
      return coefficients;
    }

    /** Only the newest rows have images outside the basis, so they alone make the residuals. */
    private boolean hasConverged(Eigenpairs ritz, Block remainder, double tolerance) {
      int rows = remainder.rows();
      int first = projected.size() - rows;
      DoubleMatrix shares =
          DoubleMatrix.of(ritz.count(), rows, (i, j) -> ritz.vectors().get(i, first + j));
      DoubleMatrix weighted = shares.times(innerProducts(remainder));
      for (int i = 0; i < ritz.count(); i++) {
        double squared = 0;
        for (int j = 0; j < rows; j++) {
          squared += weighted.get(i, j) * shares.get(i, j);
        }
        if (Math.sqrt(squared) > Math.max(tolerance * ritz.value(i), noise)) {
          return false;
        }
      }
      return true;
    }

    /** Makes rows of about unit length perpendicular to the basis and to each other. */
    private void orthonormalize(Block rows) {
      // Rows that lose most of their length keep rounding errors along the basis, so go round
      // again.
      do {
        removeBasis(rows);
      } while (normalize(rows, DEPENDENT) < 0.01);
    }

    /**
     * Makes the rows orthonormal, except that random ones replace the directions whose squared
     * length is lost in rounding or below a floor. Returns the least squared length, or 0 if any
     * was replaced.
     */
    private double normalize(Block rows, double floor) {
      Eigenpairs pairs = Symmetric.of(innerProducts(rows)).denseEigenpairs(Cutoff.ALL);
      Eigenpairs independent =
          pairs.count() == 0 ? pairs : pairs.above(Math.max(floor, DEPENDENT * pairs.value(0)));
      DoubleMatrix mixing =
          independent.vectors().withRowsScaled(i -> 1 / Math.sqrt(independent.value(i)));
      try (Workspace workspace = new Workspace()) {
        Block mixed = multiply(mixing.copyInto(workspace, Element.DOUBLE), rows, workspace);
        double[] row = new double[size];
        for (int i = 0; i < mixed.rows(); i++) {
          mixed.get(i, row, 0);
          rows.put(i, row, 0);
        }
      }
      randomize(rows.rows(independent.count(), rows.rows()));
      return independent.count() < rows.rows() ? 0 : independent.value(rows.rows() - 1);
    }

    private void randomize(Block rows) {
      for (int i = 0; i < rows.rows(); i++) {
        rows.put(i, random.doubles(size, -1, 1).map(x -> x / Math.sqrt(size)).toArray(), 0);
      }
    }

    private DoubleMatrix combine(DoubleMatrix coefficients) {
      try (Workspace workspace = new Workspace()) {
        Block left = coefficients.copyInto(workspace, Element.DOUBLE);
        return DoubleMatrix.copyOf(multiply(left, basis.rows(0, projected.size()), workspace));
      }
    }

    private Block multiply(Block left, Block rows, Workspace workspace) {
      Block product = workspace.block(Element.DOUBLE, left.rows(), size);
      Strips.forEach(
          size,
          STRIP,
          (from, to) ->
              Blas.multiply(
                  Transpose.A_B, 1, left, rows.columns(from, to), 0, product.columns(from, to)));
      return product;
    }

    private DoubleMatrix innerProducts(Block rows) {
      Block products = overlaps.rows(0, rows.rows()).columns(0, rows.rows());
      Strips.forEach(
          rows.rows(),
          128,
          (from, to) ->
              Blas.multiply(
                  Transpose.A_BT, 1, rows.rows(from, to), rows, 0, products.rows(from, to)));
      return DoubleMatrix.copyOf(products);
    }
  }
}
